#pragma once

#include <cmath>

#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/synthetic/workloads.hpp"
#include "tests/support/text.hpp"
#include "tests/support/trace.hpp"

namespace lifeline::test {

using format::RegionKind;
using nlohmann::json;

inline Result monitor_trace(const Arguments& arguments) {
  return run(Command{arguments}.under({staged_bin("monitor-trace")}));
}

inline bool near(const json& value, double expected, double tolerance = 0.01) {
  return std::abs(value.get<double>() - expected) <= tolerance;
}

inline bool has_note(const json& report, std::string_view part) {
  return contains(report.at("notes").dump(), part);
}

// A trace folder for a test to fill.
struct Folder {
  TempFolder scratch;
  std::string path = scratch / "trace";

  SyntheticLaunch rank(int rank, int world_size) const {
    return {.folder = path,
            .pid = 100 + static_cast<uint64_t>(rank),
            .rank = rank,
            .world_size = world_size};
  }

  json report(const Arguments& options = {}) const { return report_of(path, options); }

  Result print(const Arguments& options = {}) const {
    return monitor_trace(Command{options}.under({"report", path}).argv);
  }

  // The message of a refusal.
  std::string refusal(const Arguments& options = {}) const {
    const Result result = print(options);
    return result.exit_code == 125 && result.out.empty() ? result.err : "not refused";
  }
};

}  // namespace lifeline::test
