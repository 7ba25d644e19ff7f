#pragma once

#include "tools/monitor-trace/support/cli_fwd.hpp"

namespace lifeline::launch {

// How many arguments are ours. The rest are the program's, which the parser must never see.
int count_own_arguments(int argc, char** argv);

// Adds the subcommands that start `command`, and `counters`.
void add_commands(CLI::App& app, char** command);

}  // namespace lifeline::launch
