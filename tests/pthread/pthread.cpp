#include <csignal>

#include "tests/pthread/bounds.hpp"
#include "tests/pthread/linked.hpp"

using namespace lifeline::test;

TEST_CASE("each call that blocks is recorded once, with the time that it waited") {
  const Recording trace({{program("pthread/waits")}});
  INFO(trace.result);
  REQUIRE(trace.result.ok());
  const std::vector<std::string> names = check_bounds(trace.result.out, trace.report);
  CHECK(names.size() == 24);
  CHECK(trace.report["regions"].size() == names.size());
  for (const std::string& name : names) CHECK(trace.region(name)["count"] == 1);
}

TEST_CASE("a killed deadlock shows the lock and where the thread waits for it") {
  const Recording trace({{program("pthread/deadlock")}});
  CHECK(trace.result.signal == SIGKILL);
  CHECK(trace.region("pthread_mutex_lock")["unfinished"] == 1);
  REQUIRE(trace.report["locks"].size() == 1);
  const nlohmann::json& lock = trace.report["locks"][0];
  CHECK(lock["name"] == "never_released");
  CHECK(lock["sites"][0]["function"] == "victim");
  CHECK(lock["sites"][0]["line"] == 11);
}

TEST_CASE("calls that do not block are recorded only with --locks all") {
  const Command command{{program("pthread/operations")}};
  const Recording by_default(command);
  CHECK(by_default.result.ok());
  CHECK(by_default.report["regions"].empty());

  const Recording all(command, {"--locks", "all"});
  CHECK(all.result.ok());
  CHECK(all.report["regions"].size() == 20);
  for (const nlohmann::json& region : all.report["regions"]) {
    INFO(region);
    CHECK(region["count"] == (region["name"] == "pthread_rwlock_unlock" ? 200 : 100));
  }
}

TEST_CASE("under contention each call is a wait or an operation, never both") {
  const Recording trace({{program("pthread/hot_lock")}}, {"--locks", "all"});
  CHECK(trace.result.ok());
  CHECK(sum_of(trace.report, "pthread_mutex_lock", "count") == 80000);
  CHECK(sum_of(trace.report, "pthread_mutex_unlock", "count") == 80000);
  CHECK(sum_of(trace.report, "pthread_barrier_wait", "count") == 80);
  CHECK(sum_of(trace.report, "pthread_join", "count") == 4);
  const nlohmann::json& lock = trace.report["locks"][0];
  CHECK(lock["name"] == "hot");
  CHECK(lock["waits"].get<int>() + lock["operations"].get<int>() == 160000);
  for (const nlohmann::json& site : lock["sites"]) {
    CHECK(site["line"] == (site["call"] == "pthread_mutex_lock" ? 10 : 12));
  }
}

TEST_CASE("nothing is recorded without the pthread source") {
  const Recording trace({{program("pthread/hot_lock")}},
                        {"--locks", "all", "--sources", "regions"});
  CHECK(trace.result.ok());
  CHECK(trace.report["regions"].empty());
}

TEST_CASE("the locks of the tracer's own libraries never appear") {
  const Recording trace({{program("pthread/operations")}},
                        {"--locks", "all", "--sample=10000", "--counters", "cpu-time"});
  CHECK(trace.result.ok());
  CHECK(sum_of(trace.report, "pthread_mutex_lock", "count") == 100);
}

TEST_CASE("special mutexes, bad deadlines and pending cancellation give the bare results") {
  const Command command{{program("pthread/results")}};
  const std::string bare = run_ok(command).out;
  const Recording trace(command, {"--locks", GENERATE("waits", "all")});
  CHECK(trace.result.ok());
  CHECK(trace.result.out == bare);
}

TEST_CASE("a wait ends when it is cancelled or jumped out of") {
  const Recording trace({{program("pthread/abandoned_waits")}});
  INFO(trace.result);
  CHECK(trace.result.ok());
  for (const char* name :
       {"pthread_cond_wait", "sem_wait", "pthread_timedjoin_np", "sem_timedwait"}) {
    INFO(name);
    CHECK(trace.region(name)["count"] == 1);
    CHECK(trace.region(name)["unfinished"] == 0);
  }
}

TEST_CASE("a static program's waits are recorded") {
  const TempFolder folder;
  const Recording trace(linked_with_tracer(folder, c_compiler(),
                                           {source("tests/programs/pthread/waits.c"), "-static"}));
  INFO(trace.result);
  CHECK(check_bounds(trace.result.out, trace.report).size() == 24);
}

TEST_CASE("the blocking hooks hear which calls waited for another thread") {
  const TempFolder folder;
  const Recording trace(
      linked_with_tracer(folder, c_compiler(), {source("tests/programs/pthread/hooks.c")}, true),
      {"--sources", GENERATE("none", "pthread")});
  CHECK(trace.result.ok());
  CHECK(lines_of(trace.result.out) ==
        std::vector<std::string>{"free [-", "try ", "timeout [-", "unlock w", "probe ", "kill w",
                                 "pending [-", "timer [-", "mutex [+", "condition [+", "barrier [+",
                                 "signal [+", "join [+"});
}

#ifdef __x86_64__
TEST_CASE("old symbol versions reach the old functions") {
  const Command command{{program("pthread/old_versions")}};
  const Recording trace(command);
  CHECK(trace.result.ok());
  CHECK(trace.result.out == run_ok(command).out);
  CHECK(trace.region("pthread_cond_wait")["count"] == 1);
  CHECK(trace.region("pthread_cond_timedwait")["count"] == 1);
}
#endif
