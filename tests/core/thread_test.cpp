#include "tests/core/monitored.hpp"

using namespace lifeline::test;

TEST_CASE("threads that return, exit or are cancelled get one fini_thread each") {
  const EventLog log = run_unnoticed(EVERY_MODE, "thread_ends").log;
  CHECK(log.count("init_thread") == 54);
  CHECK(log.count("fini_thread") == 54);
  // The creation that fails has these as well.
  CHECK(log.count("pre_create") == 55);
  CHECK(log.count("post_create") == 55);
}

TEST_CASE("a thread that a library's constructor runs is monitored") {
  const auto [result, log] = run_unnoticed(PRELOADED_MODES, "early_thread");
  CHECK(log.sequence("init_library init_process init_thread start_main_init") ==
        "init_library init_process init_thread start_main_init");
  // The library's own `error` and `err` are not taken for libc's.
  CHECK(contains(result.out, "23\n"));
}

TEST_CASE("a relay of threads that outlives main takes no memory for each of them") {
  CHECK(std::stol(run_ok(with_clients({{program("core/relay")}}, {})).out) < 8'000);
}

TEST_CASE("the core takes little of a thread's stack") {
  const Command bare{{program("core/usable_stack")}};
  const long taken =
      std::stol(run_ok(bare).out) - std::stol(run_ok(with_clients(bare, {"logger"})).out);
  CHECK(taken <= 256);
}
