// Stands in for papi.cpp in a build without PAPI.

#include <fmt/core.h>

#include "tools/monitor-trace/launch/papi.hpp"

namespace lifeline::launch {

constexpr std::string_view reason = "Lifeline was built without PAPI (install it and build again)";

std::string papi_problem(const std::vector<std::string_view>& names) {
  return fmt::format("counter '{}' is not built in, and {}", names.front(), reason);
}

void list_papi_counters() { fmt::print("There are no others: {}.\n", reason); }

}  // namespace lifeline::launch
