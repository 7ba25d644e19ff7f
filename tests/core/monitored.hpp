// Running a program of tests/programs/core under the core.
#pragma once

#include "tests/core/event_log.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/text.hpp"

namespace lifeline::test {

enum class Mode {
  preloaded,
  pestered,  // preloaded, beside a client that keeps interrupting every thread
  linked,    // fully static, through monitor-link
};

// Repeats the test case in each mode.
#define EVERY_MODE GENERATE(Mode::preloaded, Mode::pestered, Mode::linked)
#define PRELOADED_MODES GENERATE(Mode::preloaded, Mode::pestered)

struct Monitored {
  Result result;
  EventLog log;
};

std::string client(const std::string& name);

// The command under monitor-run with these clients of tests/programs/core.
Command with_clients(const Command& command, const std::vector<std::string>& names);

// A static program from a source and clients, all named from tests/programs/core. Linked only once.
std::string link_statically(const std::string& main, const std::vector<std::string>& clients = {});

Monitored run_logged(Command command);

// Runs `name` bare and with the logging client. Checks that its output and its end are the same and
// that the callbacks pair up.
Monitored run_unnoticed(Mode mode, const std::string& name, const Arguments& arguments = {});

}  // namespace lifeline::test
