#pragma once

#include <map>
#include <string>

#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/text.hpp"
#include "tests/support/trace.hpp"

namespace lifeline::test {

// `monitor-trace export FOLDER --format folded OPTIONS...`: microseconds by path.
std::map<std::string, double> folded(const std::string& folder, const Arguments& options = {});

// The CPU nanoseconds of a function and its callees in a report; 0 if it is absent.
double total_ns(const nlohmann::json& report, const std::string& function);

struct Sampled : Recording {
  explicit Sampled(const Command& command, const Arguments& options = {"--sample=10000"})
      : Recording(command, options) {}

  double total_ns(const std::string& function) const { return test::total_ns(report, function); }
  double figure(const char* key) const { return report.at("call_paths").at(key); }

  // Whether some call path matches this regular expression from its start.
  bool has_path(const std::string& pattern) const;
};

}  // namespace lifeline::test
