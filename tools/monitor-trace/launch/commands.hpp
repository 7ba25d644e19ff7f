#pragma once

#include "tools/monitor-trace/support/cli_fwd.hpp"

namespace lifeline::launch {

// Adds the subcommands that start a program, and `counters`.
void add_commands(CLI::App& app);

}  // namespace lifeline::launch
