// Checks a report against what a program measured with programs/pthread/stopwatch.h.
#pragma once

#include <sstream>

#include "tests/support/catch.hpp"
#include "tests/support/text.hpp"
#include "tests/support/trace.hpp"

namespace lifeline::test {

// The sum over the regions with this name, at whatever place in the source.
inline int64_t sum_of(const nlohmann::json& report, const std::string& name, const char* key) {
  int64_t sum = 0;
  for (const nlohmann::json& region : report["regions"]) {
    const std::string full = region["name"];
    if (full == name || full.starts_with(name + " at ") || full.starts_with(name + " in ")) {
      sum += region[key].get<int64_t>();
    }
  }
  return sum;
}

// Returns the names of the regions that the program printed.
inline std::vector<std::string> check_bounds(const std::string& output,
                                             const nlohmann::json& report) {
  constexpr double clock_error = 0.01;
  std::vector<std::string> names;
  for (const std::string& line : lines_of(output)) {
    std::istringstream fields(line);
    double least = 0;
    double most = 0;
    std::getline(fields >> least >> most >> std::ws, names.emplace_back());
    INFO(line);
    const auto recorded = static_cast<double>(sum_of(report, names.back(), "total_ns"));
    CHECK(least > 0);
    CHECK(recorded >= least * (1 - clock_error));
    CHECK(recorded <= most * (1 + clock_error));
  }
  return names;
}

}  // namespace lifeline::test
