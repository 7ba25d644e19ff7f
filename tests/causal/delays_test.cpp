// Who pays for a virtual speedup, and when.

#include "callbacks/trace/causal/stretches.hpp"
#include "callbacks/trace/format/code_map.hpp"
#include "callbacks/trace/sources/pthread/sleepers.hpp"
#include "tests/causal/fixture.hpp"
#include "tests/openmp/runtimes.hpp"

using namespace lifeline;
using namespace lifeline::test;

namespace {

// With `burn` taking no time, all through the run.
std::string run_without_burn(const CausalFolder& folder, const Arguments& command) {
  const uint64_t id = format::location_id(format::LocationKind::function, "burn");
  const Arguments env{"env", "MONITOR_TRACE_WHOLE_RUN_LOCATION=" + std::to_string(id),
                      "MONITOR_TRACE_WHOLE_RUN_SPEEDUP=100"};
  return folder.add({}, Command{command}.under(env).argv);
}

std::string run_debts(const CausalFolder& folder, const std::string& name) {
  return run_without_burn(folder, {program("causal/debts"), name});
}

}  // namespace

TEST_CASE("a thread pays before it may block, wake, create a thread or end") {
  const CausalFolder folder;
  for (const char* name :
       {"pay-lock", "pay-signal", "pay-post", "pay-kill", "pay-create", "pay-exit"}) {
    INFO(name);
    CHECK(run_debts(folder, name) == "paused\n");
  }
}

TEST_CASE("a thread that waited for another is let off what that one saved") {
  const CausalFolder folder;
  for (const char* name : {"wait-mutex", "wait-condition", "wait-mutex-after-signal",
                           "wait-semaphore", "wait-barrier", "wait-join", "wait-signal"}) {
    INFO(name);
    CHECK(run_debts(folder, name) == "went on\n");
    CHECK(folder.process().whole_run.value().delay_ns > 25'000'000);
  }
}

TEST_CASE("so is one that waited at an OpenMP barrier, asleep or spinning") {
  const std::string path = compiled("debts", GENERATE("gcc", "clang"));
  const std::string policy = GENERATE("passive", "active");
  const CausalFolder folder;
  CHECK(run_without_burn(folder, {"OMP_WAIT_POLICY=" + policy, path}) == "went on\n");
  CHECK(folder.process().whole_run.value().delay_ns > 25'000'000);
}

TEST_CASE("no speedup shortens a timeout, or the wait for another process's signal") {
  const CausalFolder folder;
  for (const char* name : {"timeout-semaphore", "timeout-condition", "timeout-foreign-signal"}) {
    INFO(name);
    run_debts(folder, name);
    CHECK(folder.process().whole_run.value().duration_ns >= 219'000'000);
  }
}

TEST_CASE("a task pool loses no wake-up") {
  const CausalFolder folder;
  for (const char* clock : {"auto", "timer"}) {
    CHECK(folder.add({"--sample-clock", clock}, {program("causal/task_pool"), "20000"}) ==
          "all done\n");
  }
}

TEST_CASE("what samples find in short stretches is spread over them, and adds up") {
  constexpr int64_t period = 1'000'000, length = 50'000, runs = 20'000;
  causal::Stretches stretches;
  const auto clock = [] { return 0; };
  int64_t claimed = 0, even = 0, elsewhere = 0;
  for (int64_t run = 1; run <= runs; ++run) {
    elsewhere += stretches.begin(1, clock);
    const int64_t claim = stretches.begin(2, clock);
    even += std::abs(claim - length) < length / 10;
    claimed += claim + (run * length % period == 0 ? stretches.hit(period) : 0);
  }
  CHECK(elsewhere == 0);
  CHECK(even > runs * 95 / 100);
  CHECK(std::abs(claimed - runs * length) < 12 * period);

  // The code no longer runs there.
  for (int64_t run = 0; run < runs; ++run) claimed += stretches.begin(2, clock);
  CHECK(std::abs(claimed - runs * length) < 12 * period);
}

TEST_CASE("stretches that follow one call claim in proportion to their lengths") {
  constexpr int64_t period = 1'000'000, length = 130'000, runs = 20'000;
  causal::Stretches stretches;
  int64_t time = 0, right = 0;
  const auto clock = [&] { return time; };
  for (int64_t run = 0; run < runs; ++run) {
    const int64_t own_length = run % 3 == 0 ? length : 0;
    int64_t claimed = stretches.begin(1, clock);
    time += own_length;
    if (time % period < own_length) claimed += stretches.hit(period);
    claimed += stretches.end(clock);
    right += std::abs(claimed - own_length) < length / 10;
  }
  CHECK(right > runs * 95 / 100);
}

TEST_CASE("only a signal that finds a sleeper can wake one") {
  trace::pthread::Sleepers sleepers;
  const int condition = 0;
  CHECK_FALSE(sleepers.wake(&condition, 1));
  for (int i = 0; i < 3; ++i) REQUIRE(sleepers.enter(&condition));
  CHECK(sleepers.wake(&condition, 1));
  CHECK(sleepers.wake(&condition, sleepers.all));
  CHECK_FALSE(sleepers.wake(&condition, 1));
  sleepers.leave(&condition, true);
  CHECK_FALSE(sleepers.wake(&condition, 1));
  REQUIRE(sleepers.enter(&condition));
  CHECK(sleepers.wake(&condition, 1));

  // More of them than there are places.
  const std::vector<int> conditions(2000);
  for (const int& other : conditions) sleepers.enter(&other);
  CHECK(std::all_of(conditions.begin(), conditions.end(),
                    [&](const int& other) { return sleepers.wake(&other, 1); }));
}
