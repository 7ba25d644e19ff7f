#pragma once

#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"
#include "tests/support/paths.hpp"

namespace lifeline::test {

inline constexpr const char* papi_faults = "perf::PAGE-FAULTS";

// An environment in which the real PAPI counts software events.
inline std::map<std::string, std::string> papi_environment() {
  Command probe{{staged_bin("monitor-trace"), "record", "--counters", papi_faults, "true"}};
  if (run(probe).ok()) return {};
  probe.env = {{"LD_PRELOAD", program("recorder/libforce_pmu.so")}};
  const Result result = run(probe);
  if (!result.ok()) skip("PAPI counts nothing here: " + result.err);
  return probe.env;
}

}  // namespace lifeline::test
