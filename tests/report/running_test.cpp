#include <csignal>

#include "tests/report/fixture.hpp"

namespace lifeline::test {
namespace {

TEST_CASE("a job is reported while it runs, and after it is killed") {
  const Folder folder;
  Process job({{staged_bin("monitor-trace"), "record", "-o", folder.path, "--",
                program("report/endless")}});
  job.wait_for_output("ready");
  uint64_t ticks = 1000;
  for (int i = 0; i < 5; ++i) {
    const json report = folder.report();
    INFO(report["notes"]);
    CHECK(report["processes"][0]["ending"] == "running");
    CHECK_FALSE(has_note(report, ".trace"));
    CHECK(region_named(report, "tick")["count"] >= ticks);
    ticks = region_named(report, "tick")["count"];
  }

  job.wait_for_output("stuck");
  const json hanging = folder.report();
  CHECK(region_named(hanging, "stuck")["total_ns"] > 0);
  job.signal_group(SIGKILL);
  job.wait();
  const json report = folder.report();
  CHECK(report["processes"][0]["ending"] == "killed");
  CHECK(region_named(report, "tick")["count"] == 3'000'000);
  CHECK(region_named(report, "stuck")["unfinished"] == 1);
}

}  // namespace
}  // namespace lifeline::test
