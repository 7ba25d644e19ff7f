#include "tests/support/trace.hpp"

#include <stdexcept>

#include "tests/support/paths.hpp"

namespace lifeline::test {

nlohmann::json report_of(const std::string& folder, const Arguments& options) {
  const Arguments report{staged_bin("monitor-trace"), "report", folder, "--json"};
  return nlohmann::json::parse(run_ok(Command{options}.under(report)).out);
}

const nlohmann::json& region_named(const nlohmann::json& report, const std::string& name) {
  for (const auto& region : report.at("regions")) {
    if (region.at("name") == name) return region;
  }
  throw std::runtime_error("no region " + name + " in " + report.at("regions").dump());
}

Recording::Recording(const Command& command, const Arguments& options) {
  const Arguments record{staged_bin("monitor-trace"), "record", "-o", folder};
  result = run(command.under({"--"}).under(options).under(record));
  try {
    report = report_of(folder);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(error.what() + ("--- while recording\n" + result.err));
  }
}

}  // namespace lifeline::test
