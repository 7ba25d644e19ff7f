#pragma once

#include <string>
#include <vector>

#include "tools/monitor-trace/analysis/analysis.hpp"

namespace lifeline::report {

// What limits the trust that the figures deserve, gravest first.
std::vector<std::string> notes_on(const analysis::Analysis& analysis);

// For a result with no events.
std::string why_empty(const analysis::Analysis& analysis);

}  // namespace lifeline::report
