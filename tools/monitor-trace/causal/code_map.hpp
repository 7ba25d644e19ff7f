#pragma once

#include <string>

#include "tools/monitor-trace/causal/named_locations.hpp"
#include "tools/monitor-trace/reader/code.hpp"

namespace lifeline::causal {

// The bytes of a file as in format/code_map.hpp. It holds the named locations; or, if there are
// none, all that are not in system headers. Throws Failure if the binary is not the one that ran.
std::string make_code_map(const reader::Binary& binary, uint64_t piece,
                          const NamedLocations& named);

}  // namespace lifeline::causal
