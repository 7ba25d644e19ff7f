#include <unistd.h>

#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/text.hpp"

using namespace lifeline::test;

namespace {

const Command two_workers{{program("examples/two_workers")}};

std::string example(const std::string& name) {
  return staged_lib("lifeline/examples/" + name + ".so");
}

Result run_with(const std::string& name, const Command& command) {
  return run_ok(command.under({staged_bin("monitor-run"), "-i", example(name)}));
}

// The number that follows `prefix` on standard error.
long number_after(const Result& result, const std::string& prefix) {
  const size_t at = result.err.find(prefix);
  INFO(result << "looking for " << prefix);
  REQUIRE(at != std::string::npos);
  return std::stol(result.err.substr(at + prefix.size()), nullptr, 0);
}

}  // namespace

TEST_CASE("the event log shows each thread's life inside the process's") {
  const Result result = run_with("event_log", two_workers);
  std::string expected;
  for (const std::string& line :
       Arguments{"0] init_process " + two_workers.argv[0], "0] init_thread", "1] init_thread",
                 "1] fini_thread", "2] init_thread", "2] fini_thread", "0] fini_thread",
                 "0] fini_process exit"}) {
    expected += '[' + std::to_string(result.pid) + '.' + line + '\n';
  }
  CHECK(result.err == expected);
}

TEST_CASE("the event log follows fork and exec") {
  const Result result = run_with("event_log", {{"sh", "-c", "(exec env); :"}});
  INFO(result);
  CHECK(count_of(result.err, "post_fork\n") == 1);
  CHECK(count_of(result.err, "fini_process exec\n") == 1);
  CHECK(count_of(result.err, "init_process env\n") == 1);
}

TEST_CASE("the classic client times threads and the process") {
  const Result result = run_with("classic", two_workers);
  const long first = number_after(result, "thread 1 lived ");
  const long second = number_after(result, "thread 2 lived ");
  CHECK(first >= 90);
  CHECK(second >= 90);
  CHECK(number_after(result, std::to_string(result.pid) + " lived ") >= first + second);
}

TEST_CASE("the sampler sees threads that block its signal, and passes on the program's own") {
  const Result result = run_with("timer_sampler", two_workers);
  CHECK(result.out == "handled 1\n");
  CHECK(number_after(result, ".1] ") > 0);
  CHECK(number_after(result, ".2] ") > 0);
  CHECK(number_after(result, " at ") != 0);
}

TEST_CASE("the PAPI client counts each thread's own page faults") {
  if (access(example("papi_totals").c_str(), F_OK) != 0) skip("built without PAPI");
  Command command = two_workers;
  command.env = {{"PAPI_EVENT", "no-such-event"}};
  CHECK(contains(run_with("papi_totals", command).err, "cannot count no-such-event"));

  command.env = {{"PAPI_EVENT", "perf::PAGE-FAULTS"}};
  const Result result = run_with("papi_totals", command);
  if (contains(result.err, "cannot count")) skip("PAPI has no software events here");
  for (const auto& [thread, pages] : {std::pair{".1", 1000}, std::pair{".2", 3000}}) {
    const long faults = number_after(result, std::string(thread) + "] perf::PAGE-FAULTS ");
    CHECK(faults >= pages);
    CHECK(faults < pages + 500);
  }
}
