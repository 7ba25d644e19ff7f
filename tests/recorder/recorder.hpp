// What the recorder's tests share.
#pragma once

#include <sstream>

#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/text.hpp"
#include "tests/support/trace.hpp"

namespace lifeline::test {

inline Command own(const std::string& name, const Arguments& arguments = {}) {
  return Command{arguments}.under({program("recorder/" + name)});
}

inline Command record(const Arguments& arguments) {
  return Command{arguments}.under({staged_bin("monitor-trace"), "record"});
}

// Leaves out the waits for locks and threads, whose number varies.
inline const Arguments only_regions{"--sources", "regions"};

inline long count(const nlohmann::json& report, const std::string& region) {
  for (const auto& entry : report.at("regions")) {
    if (entry.at("name") == region) return entry.at("count");
  }
  return 0;
}

inline long number(const nlohmann::json& object, const std::string& key) { return object.at(key); }

inline std::vector<long> numbers_in(const std::string& text) {
  std::vector<long> numbers;
  std::istringstream stream(text);
  for (long value = 0; stream >> value;) numbers.push_back(value);
  return numbers;
}

inline void require_success(const Result& result) {
  INFO(result);
  REQUIRE(result.ok());
}

}  // namespace lifeline::test
