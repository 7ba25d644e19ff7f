// Records a command with the staged tracer. Apart from the other helpers, because nlohmann's header
// is slow to compile.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "tests/support/command.hpp"
#include "tests/support/files.hpp"

namespace lifeline::test {

// `monitor-trace report FOLDER --json OPTIONS...`, parsed. Throws if that fails.
nlohmann::json report_of(const std::string& folder, const Arguments& options = {});

// The entry of a report's `regions` that has this name. Throws if there is none.
const nlohmann::json& region_named(const nlohmann::json& report, const std::string& name);

// `monitor-trace record OPTIONS... -- COMMAND`, run to its end, whatever its exit status.
struct Recording {
  explicit Recording(const Command& command, const Arguments& options = {});

  [[nodiscard]] const nlohmann::json& region(const std::string& name) const {
    return region_named(report, name);
  }

  TempFolder scratch;
  std::string folder = scratch / "trace";
  Result result;
  nlohmann::json report;
};

}  // namespace lifeline::test
