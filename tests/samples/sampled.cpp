#include "tests/samples/sampled.hpp"

#include <regex.h>

namespace lifeline::test {

std::map<std::string, double> folded(const std::string& folder, const Arguments& options) {
  Command command{{staged_bin("monitor-trace"), "export", folder, "--format", "folded"}};
  command.argv.insert(command.argv.end(), options.begin(), options.end());
  std::map<std::string, double> paths;
  for (const std::string& line : lines_of(run_ok(command).out)) {
    const size_t gap = line.rfind(' ');
    paths[line.substr(0, gap)] += std::stod(line.substr(gap));
  }
  return paths;
}

double total_ns(const nlohmann::json& report, const std::string& function) {
  for (const nlohmann::json& entry : report.at("call_paths").at("functions")) {
    if (entry.at("function") == function) return entry.at("total_ns");
  }
  return 0;
}

bool Sampled::has_path(const std::string& pattern) const {
  regex_t expression;
  REQUIRE(regcomp(&expression, ("^" + pattern + "(;|$)").c_str(), REG_EXTENDED | REG_NOSUB) == 0);
  bool found = false;
  std::string listing;
  for (const auto& [path, microseconds] : folded(folder)) {
    found = found || regexec(&expression, path.c_str(), 0, nullptr, 0) == 0;
    listing += path + '\n';
  }
  regfree(&expression);
  UNSCOPED_INFO(listing);
  return found;
}

}  // namespace lifeline::test
