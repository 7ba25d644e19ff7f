#include "tests/recorder/papi.hpp"
#include "tests/recorder/recorder.hpp"

using namespace lifeline::test;

namespace {

void check_near(const nlohmann::json& region, const std::string& counter, long expected) {
  CHECK(number(region.at("counters"), counter) >= expected);
  CHECK(number(region.at("counters"), counter) <= expected * 1.01);
}

void check_pages(const Recording& trace, const std::string& counter) {
  require_success(trace.result);
  CHECK(trace.result.err.empty());
  REQUIRE(trace.report["processes"].size() == 2);
  for (const auto& process : trace.report["processes"]) {
    const auto& threads = process["threads"];
    REQUIRE(threads.size() == 3);
    check_near(region_named(threads[1], "touch"), counter, 1000);
    check_near(region_named(threads[2], "touch"), counter, 3000);
    CHECK(number(threads[2]["counters"], counter) >= 3000);
  }
  check_near(trace.region("child"), counter, 1500);
  check_near(trace.region("parent"), counter, 2000);
}

}  // namespace

TEST_CASE("built-in counters belong to their thread and region") {
  const Recording trace(own("pages"), {"--counters", " Page_Faults,,cpu-time;page-faults"});
  check_pages(trace, "page-faults");
  CHECK(number(trace.region("parent")["counters"], "cpu-time") > 0);
}

TEST_CASE("PAPI's counters belong to their thread, region and process") {
  Command command = own("pages");
  command.env = papi_environment();
  const Recording trace(command, {"--counters", papi_faults, "--counters", "perf::TASK-CLOCK"});
  check_pages(trace, papi_faults);
  CHECK_FALSE(contains(trace.result.out, "perf_event"));
}

TEST_CASE("PAPI copes with many small threads") {
  Command command = own("many_threads", {"3", "100"});
  command.env = papi_environment();
  const Recording trace(command, {"--counters", "perf::TASK-CLOCK"});
  require_success(trace.result);
  CHECK(numbers_in(trace.result.out).at(0) < 10);
  for (const auto& thread : trace.report["processes"][0]["threads"]) {
    CHECK(number(thread["counters"], "perf::TASK-CLOCK") > 0);
  }
}

TEST_CASE("a program may use PAPI itself") {
  Command command = own("own_papi");
  command.env = papi_environment();
  const Recording trace(command, {"--counters", papi_faults});
  require_success(trace.result);
  CHECK(numbers_in(trace.result.out).at(0) >= 3000);
  check_near(trace.region("during"), papi_faults, 3000);
  check_near(trace.region("after"), papi_faults, 2000);
}

TEST_CASE("counters apply to functions too") {
  const Recording trace(own("functions"), {"--counters", "cpu-time"});
  CHECK(number(trace.region("demo::lands()")["counters"], "cpu-time") > 0);
  CHECK(number(trace.region("main")["counters"], "cpu-time") >
        number(trace.region("demo::lands()")["counters"], "cpu-time"));
}

TEST_CASE("the list of counters has those that work") {
  Command list{{staged_bin("monitor-trace"), "counters"}};
  CHECK(contains(run_ok(list).out, "context-switches"));
  list.env = papi_environment();
  CHECK(contains(run_ok(list).out, papi_faults));
}
