#include <monitor.h>

#include "tests/core/monitored.hpp"

using namespace lifeline::test;

TEST_CASE("every exec ends one image and begins the next") {
  const Mode mode = EVERY_MODE;
  const std::string form = GENERATE("execl", "execle", "execlp", "execv", "execve", "execvp",
                                    "execvpe", "fexecve", "execveat");
  CAPTURE(mode, form);
  const auto [result, log] = run_unnoticed(mode, "execs", {form});
  CHECK(result.out.starts_with("3 last"));
  CHECK(log.values("fini_process") == std::vector<long>{MONITOR_EXIT_EXEC, MONITOR_EXIT_NORMAL});
}

TEST_CASE("an exec that is bound to fail causes no callback") {
  CHECK(run_unnoticed(EVERY_MODE, "exec_fails", {"foreseen", "main"}).log.count("init_process") ==
        1);
}

TEST_CASE("monitoring begins again after an exec that fails late") {
  const Mode mode = EVERY_MODE;
  const std::string who = GENERATE("main", "side");
  const EventLog log = run_unnoticed(mode, "exec_fails", {"late", who}).log;
  CHECK(log.values("fini_process") == std::vector<long>{MONITOR_EXIT_EXEC, MONITOR_EXIT_NORMAL});
  CHECK(log.count("init_thread") == (who == "main" ? 4 : 6));
  CHECK(log.count("init_library") == log.count("fini_library"));
}

TEST_CASE("every way to start a process tells the parent the child's pid") {
  const Mode mode = EVERY_MODE;
  const std::string way = GENERATE("fork", "_Fork", "forkpty", "clone", "vfork", "clone_vm",
                                   "posix_spawn", "posix_spawnp", "system", "popen");
  CAPTURE(mode, way);
  const EventLog log = run_unnoticed(mode, "children", {way}).log;
  CHECK(log.count("pre_fork") == 1);
  CHECK(log.values("child") == log.values("started"));
  const bool shares_memory = way == "vfork" || way == "clone_vm";
  const bool runs_shell = way.starts_with("p") || way == "system";
  const bool child_is_monitored = !shares_memory && !(runs_shell && mode == Mode::linked);
  CHECK(log.count("init_process") == (child_is_monitored ? 2 : 1));
}

TEST_CASE("pidfd_spawn tells the parent the child's pid") {
#if __GLIBC_PREREQ(2, 39)
  const EventLog log =
      run_unnoticed(PRELOADED_MODES, "children", {GENERATE("pidfd_spawn", "pidfd_spawnp")}).log;
  CHECK(log.count("pre_fork") == 1);
  CHECK(log.values("child") == log.values("started"));
#else
  skip("this libc has no pidfd_spawn");
#endif
}

TEST_CASE("wordexp is reported as a fork if it runs a command") {
  const auto [words, forks] = GENERATE(table<std::string, int>(
      {{"a $(echo b) `echo c`", 1}, {R"x("it's $(echo b)")x", 1}, {"$((1 + 2)) '$(x)' \\`", 0}}));
  CAPTURE(words);
  const EventLog log = run_unnoticed(Mode::pestered, "expands_words", {words}).log;
  CHECK(log.count("pre_fork") == forks);
  CHECK(log.values("child") == std::vector<long>(forks, 0));
}

TEST_CASE("threads that a pthread_atfork child handler starts are monitored") {
  const EventLog log = run_unnoticed(EVERY_MODE, "fork_handler_threads").log;
  CHECK(log.count("init_process") == 2);
  CHECK(log.count("init_thread") == 2);
}

TEST_CASE("a child of a raw system call runs no callback") {
  const EventLog log = run_unnoticed(EVERY_MODE, "children", {"raw"}).log;
  CHECK(log.count("fini_process") == 1);
  CHECK(log.count("fini_thread") == 1);
}

TEST_CASE("daemon ends one process and begins another") {
  const auto [result, log] = run_unnoticed(EVERY_MODE, "daemonises");
  CHECK(result.out == "/ 1 0\n");
  CHECK(log.count("fini_process") == 2);
}

TEST_CASE("children forked amid other threads' work start threads of their own") {
  const EventLog log = run_unnoticed(EVERY_MODE, "fork_amid_threads").log;
  CHECK(log.count("init_process") == 41);
  CHECK(log.count("init_thread_support") == 1);
}

TEST_CASE("system keeps its rules for signals and cancellation") {
  const Mode mode = EVERY_MODE;
  const Command bare{{program("core/system_rules")}};
  const Command monitored = mode == Mode::linked
                                ? Command{{link_statically("system_rules.c", {"clients/logger.c"})}}
                                : with_clients(bare, {mode == Mode::pestered ? "pest" : "logger"});
  CHECK(run_ok(monitored).out == run_ok(bare).out);
}

TEST_CASE("MONITOR_NO_SYSTEM_OVERRIDE leaves system alone") {
  const Command command{{program("core/children"), "system"},
                        {{"MONITOR_NO_SYSTEM_OVERRIDE", "1"}}};
  const auto [result, log] = run_logged(with_clients(command, {"logger"}));
  CHECK(result.ok());
  CHECK(log.count("pre_fork") == 0);
}

TEST_CASE("real_system drops the core and its clients from LD_PRELOAD, and nothing else") {
  Command command = with_clients({{program("core/usable_stack")}}, {"unmonitored-child", "pest"});
  CHECK(run_ok(command).out.starts_with("[unset]\n"));
  command.env["LD_PRELOAD"] = "libm.so.6";
  CHECK(run_ok(command).out.starts_with("[libm.so.6]\n"));
}

#ifdef __x86_64__
TEST_CASE("old symbol versions keep their old behaviour") {
  const auto [result, log] = run_unnoticed(PRELOADED_MODES, "old_versions");
  CHECK(result.out.starts_with("new: 8\nold: 0\n768\n"));
  CHECK(log.values("child").at(0) == -1);
}
#endif
