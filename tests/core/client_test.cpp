#include "tests/core/monitored.hpp"

using namespace lifeline::test;

namespace {

// Main's and its thread's, and the fork child's, which counts from zero again.
void check_sleeps(const EventLog& log) {
  CHECK(log.values("sleeps") == std::vector<long>{3, 2, 1});
  CHECK(log.values("state_destroyed") == log.values("sleeps"));
  CHECK(log.values("typed_begins") == std::vector<long>{42, 42});
}

}  // namespace

TEST_CASE("the support functions do what the reference says") {
  const std::string name =
      GENERATE("adoption", "cancelled_in_handler", "client_signals", "deferred_shootdown", "jumps",
               "queries", "real_functions", "revival", "signal_during_callback", "stack_size",
               "threads_in_callbacks", "unwanted_threads");
  const bool is_static = GENERATE(false, true);
  const Result result =
      run({{is_static ? link_statically("selfcheck/" + name + ".c") : program("core/" + name)}});
  INFO(result);
  CHECK(result.out == "ok\n");
  CHECK(result.ok());
}

TEST_CASE("wrap_main runs ahead of main in a static link") {
  CHECK(run_ok({{link_statically("selfcheck/wraps_main.c")}}).out == "ok\n");
}

TEST_CASE("clients begin in load order, end in reverse, and each sees its own data") {
  const auto [result, log] = run_logged(
      with_clients({{program("core/sleepers")}}, {"first", "logger", "typed", "second", "pest"}));
  INFO(result);
  CHECK(result.ok());
  const std::string order =
      "first_begins init_process typed_begins second_begins second_ends typed_ends fini_process "
      "first_ends";
  CHECK(log.sequence(order) == order);
  CHECK(log.broken_promises().empty());
  check_sleeps(log);
}

TEST_CASE("a statically linked client wraps a function ahead of the core") {
  const auto [result, log] =
      run_logged({{link_statically("sleepers.c", {"clients/typed.cpp", "clients/pest.c"})}});
  INFO(result);
  CHECK(result.ok());
  check_sleeps(log);
}

TEST_CASE("a C++ client is built in time for a thread that precedes its constructors") {
  const EventLog log = run_logged(with_clients({{program("core/early_thread")}}, {"typed"})).log;
  CHECK(log.values("typed_begins") == std::vector<long>{42});
  CHECK(log.count("sleeps") == 2);
}

TEST_CASE("a client with a newer table is left out and named") {
  const auto [result, log] =
      run_logged(with_clients({{program("core/usable_stack")}}, {"future", "first"}));
  CHECK(result.ok());
  CHECK(contains(result.err, "leaving out client future"));
  CHECK(log.sequence("future_begins first_begins") == "first_begins");
}

TEST_CASE("a program linked with its client and the core needs no launcher, and minds none") {
  const TempFolder folder;
  const std::string libraries = staged_lib("");
  run_ok(Command{{source("tests/programs/core/sleepers.c"), "-o", folder / "linked", "-pthread",
                  "-Wl,--no-as-needed", client("logger"), "-L" + libraries, "-lmonitor",
                  "-Wl,-rpath," + libraries}}
             .under(c_compiler()));
  const Command plain{{folder / "linked"}};
  const auto [result, log] = run_logged(GENERATE(false, true) ? with_clients(plain, {}) : plain);
  CHECK(result.ok());
  CHECK(log.count("init_process") == 2);
  CHECK(log.count("init_thread") == 1);
  CHECK(log.broken_promises().empty());
}

TEST_CASE("a core behind libc does no harm and names the remedy") {
  // LD_PRELOAD could not hold a prefix with a space.
  const auto [result, log] =
      run_logged({{program("core/sleepers")},
                  {{"LD_PRELOAD", "libc.so.6:logger.so:libmonitor.so.0"},
                   {"LD_LIBRARY_PATH", program("core") + ':' + staged_lib("")}}});
  CHECK(result.ok());
  CHECK(contains(result.err, "monitor-run"));
  CHECK(log.text().empty());
}
