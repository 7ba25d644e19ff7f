#include <monitor.h>

#include "tests/core/monitored.hpp"

using namespace lifeline::test;

TEST_CASE("every way to end runs the callbacks once and in order") {
  const Mode mode = EVERY_MODE;
  struct Way {
    const char* name;
    long how;
    bool runs_handlers = false;
  };
  const Way way = GENERATE(values<Way>({{"return", MONITOR_EXIT_NORMAL, true},
                                        {"exit", MONITOR_EXIT_NORMAL, true},
                                        {"quick_exit", MONITOR_EXIT_NORMAL, true},
                                        {"errx", MONITOR_EXIT_NORMAL, true},
                                        {"error", MONITOR_EXIT_NORMAL, true},
                                        {"_exit", MONITOR_EXIT_NORMAL},
                                        {"_Exit", MONITOR_EXIT_NORMAL},
                                        {"exec", MONITOR_EXIT_EXEC},
                                        {"terminate", MONITOR_EXIT_SIGNAL},
                                        {"realtime", MONITOR_EXIT_SIGNAL},
                                        {"fault", MONITOR_EXIT_SIGNAL},
                                        {"sent_fault", MONITOR_EXIT_SIGNAL},
                                        {"abort", MONITOR_EXIT_SIGNAL},
                                        {"handled_abort", MONITOR_EXIT_SIGNAL},
                                        {"ignored_abort", MONITOR_EXIT_SIGNAL},
                                        {"handled_assert", MONITOR_EXIT_SIGNAL}}));
  const std::string who = GENERATE("main", "side");
  const std::string name = way.name;
  CAPTURE(mode, name, who);
  const auto [result, log] = run_unnoticed(mode, "ends", {name, who});

  CHECK(log.values("fini_process").at(0) == way.how);
  // A side thread that ends the process adds itself and main.
  CHECK(log.count("fini_thread") == (who == "main" ? 3 : name == "return" ? 4 : 5));
  std::string order =
      "start_main_init init_process at_main init_thread_support begin_process_exit "
      "fini_process";
  if (way.runs_handlers) order += " exit_handler";
  if (mode != Mode::linked) order = "init_library " + order + " fini_library";
  CHECK(log.sequence(order + " exit_handler init_library fini_library").starts_with(order));
  if (name == "errx") CHECK(contains(result.err, "variadic 1.5"));
}

TEST_CASE("the last thread gets fini_process when main has left") {
  const EventLog log = run_unnoticed(EVERY_MODE, "main_leaves_first").log;
  CHECK(log.sequence("fini_thread fini_process exit_handler") ==
        "fini_thread fini_thread fini_thread fini_process exit_handler");
}

TEST_CASE("exits that race with each other and with new threads end the process once") {
  const Mode mode = EVERY_MODE;
  const std::string how = GENERATE("exit", "_exit", "signal");
  for (int round = 0; round < 5; ++round) {
    CHECK(run_unnoticed(mode, "racing_exits", {how}).log.count("fini_process") == 1);
  }
}

TEST_CASE("callbacks pair up whatever handlers of signals and of fork do") {
  const Mode mode = EVERY_MODE;
  const std::string how = GENERATE("handler_exits", "stuck_in_fork", "child_resets_action");
  CHECK(run_unnoticed(mode, "disturbed_exit", {how}).result.err.empty());
}

TEST_CASE("a vfork child that runs the exit handlers costs its parent no callback") {
  const Mode mode = EVERY_MODE;
  const std::string how = GENERATE("return", "errx", "pthread_exit");
  CAPTURE(mode, how);
  const EventLog log = run_unnoticed(mode, "exit_in_vfork_child", {how}).log;
  CHECK(log.sequence("fini_process fini_library") ==
        (mode == Mode::linked ? "fini_process" : "fini_process fini_library"));
}

TEST_CASE("an exit handler can join an old thread and run a new one") {
  const auto [result, log] = run_unnoticed(EVERY_MODE, "threads_in_exit_handler");
  CHECK(result.out == "joined, ran\n");
  CHECK(log.count("init_thread") == 1);
}

TEST_CASE("a thread that has blocked the shootdown signal behind libc's back is still reached") {
  CHECK(run_unnoticed(EVERY_MODE, "raw_mask", {"shootdown"}).log.count("fini_thread") == 1);
}

TEST_CASE("exit gives up on a thread that nothing reaches, and says so") {
  const auto [result, log] =
      run_logged(with_clients({{program("core/raw_mask"), "all"}}, {"logger"}));
  CHECK(result.ok());
  CHECK(contains(result.err, "giving up on thread 1"));
  CHECK(log.sequence("fini_thread fini_process") == "fini_process");
}

TEST_CASE("a stack overflow with a small alternate stack still gets its callbacks") {
  const Mode mode = EVERY_MODE;
  CHECK(run_unnoticed(mode, "stack_overflow", {"handler"}).result.exit_code == 12);
  CHECK(run_unnoticed(mode, "stack_overflow", {"default"}).result.signal == SIGSEGV);
}
