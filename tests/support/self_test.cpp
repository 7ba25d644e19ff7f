// Every other test trusts these helpers to tell what a command did.
#include <csignal>

#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"
#include "tests/support/text.hpp"

using namespace lifeline::test;

TEST_CASE("a command gets its input, environment and folder, and is heard to its end") {
  const TempFolder folder;
  const Result result = run({.argv = {"sh", "-c", "cat; pwd; (sleep 0.1; echo $WORD >&2) & exit 3"},
                             .env = {{"WORD", "late"}},
                             .folder = folder.path(),
                             .input = "typed\n"});
  CHECK(lines_of(result.out) == Arguments{"typed", folder.path()});
  CHECK(result.err == "late\n");
  CHECK(result.exit_code == 3);
}

TEST_CASE("a signal reaches a command's whole group") {
  Process process({{"sh", "-c", "sleep 1000 & echo ready; wait"}});
  process.wait_for_output("ready");
  process.signal_group(SIGKILL);
  CHECK(process.wait().signal == SIGKILL);
}

TEST_CASE("the watchdog ends a command that hangs") {
  std::string message;
  try {
    run({.argv = {"sleep", "1000"}, .watchdog = std::chrono::seconds(0)});
  } catch (const std::runtime_error& error) {
    message = error.what();
  }
  CHECK(contains(message, "the watchdog expired"));
}
