#include "tests/core/monitored.hpp"
#include "tests/support/trace.hpp"

using namespace lifeline::test;

TEST_CASE("a classic client, the tracer and a C++ client run together") {
  const TempFolder trace;
  const Command sleepers{{program("core/sleepers")}, {{"MONITOR_TRACE_OUTPUT", trace.path()}}};
  const auto [result, log] =
      run_logged(sleepers.under({staged_bin("monitor-run"), "-i", client("logger"), "-i",
                                 staged_lib("libmonitor-trace.so"), "-i", client("typed")}));
  CHECK(result.ok());
  CHECK(log.broken_promises().empty());
  CHECK(log.count("init_thread") == 1);
  CHECK(log.values("sleeps") == std::vector<long>{3, 2, 1});
  const nlohmann::json processes = report_of(trace.path())["processes"];
  REQUIRE(processes.size() == 2);
  CHECK(processes[0]["threads"].size() + processes[1]["threads"].size() == 3);
}
