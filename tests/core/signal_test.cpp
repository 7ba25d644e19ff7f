#include <csignal>

#include "tests/core/monitored.hpp"

using namespace lifeline::test;

TEST_CASE("actions read back and work as the program set them") {
  CHECK(run_unnoticed(EVERY_MODE, "actions").result.signal == SIGPROF);
}

TEST_CASE("masks read back, hold signals and are inherited as the program set them") {
  CHECK(contains(run_unnoticed(EVERY_MODE, "masks").result.out, "exec: "));
}

TEST_CASE("SA_RESTART is the program's choice") {
  CHECK(run_unnoticed(EVERY_MODE, "restarts").result.out == "-1 4\n1 0\n-1 4\n1 0\n");
}

TEST_CASE("waits run to their deadline through a client's signals") {
  const std::string out = run_unnoticed(EVERY_MODE, "waits", {"deadline"}).result.out;
  CHECK(count_of(out, "on time") == 17);
}

TEST_CASE("the program's own handler still cuts every wait short") {
  CHECK(count_of(run_unnoticed(EVERY_MODE, "waits", {"interrupt"}).result.out, "early") == 24);
}

TEST_CASE("the shootdown cuts no wait short") {
  const auto [result, log] = run_unnoticed(EVERY_MODE, "waits", {"exit"});
  CHECK_FALSE(contains(result.out, "errno"));
  CHECK(log.count("fini_thread") == 24);
}

TEST_CASE("calls on a socket with a timeout end as they do bare") {
  const Mode mode = EVERY_MODE;
  const auto [how, outcome] =
      GENERATE(table<std::string, std::string>({{"deadline", ": failed errno 11 on time\n"},
                                                {"interrupt", ": failed errno 4 early\n"},
                                                {"ready", ": done errno 0 early\n"},
                                                {"exit", ": \n"}}));
  CAPTURE(mode, how);
  CHECK(count_of(run_unnoticed(mode, "sockets", {how}).result.out, outcome) == 16);
}

TEST_CASE("a program that wants the shootdown signal gets none of ours") {
  const Mode mode = EVERY_MODE;
  const auto [result, log] =
      run_unnoticed(mode, "shootdown_signal_in_use", {GENERATE("handler", "signalfd")});
  CHECK(result.out.empty());
  CHECK(log.count("fini_thread") == 1);
}

TEST_CASE("MONITOR_SHOOTDOWN_SIGNAL chooses the signal, and a bad value is named") {
  const auto run_with = [](const std::string& value) {
    const Command command{{program("core/threads_in_exit_handler")},
                          {{"MONITOR_SHOOTDOWN_SIGNAL", value}, {"MONITOR_DEBUG", "1"}}};
    const auto [result, log] = run_logged(with_clients(command, {"logger"}));
    CHECK(log.count("fini_thread") == 1);
    return result.err;
  };
  const std::string by_default = "with signal " + std::to_string(SIGRTMIN + 8) + "\n";
  CHECK(contains(run_with(""), by_default));
  CHECK(contains(run_with(" 50 \r"), "with signal 50\n"));
  for (const std::string bad : {"9", "17", "banana", "99999999999"}) {
    const std::string messages = run_with(bad);
    CHECK(contains(messages, "MONITOR_SHOOTDOWN_SIGNAL=" + bad + " is not"));
    CHECK(contains(messages, by_default));
  }
}
