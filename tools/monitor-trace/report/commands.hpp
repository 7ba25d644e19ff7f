#pragma once

#include "tools/monitor-trace/support/cli_fwd.hpp"

namespace lifeline::report {

// Adds the `report` and `diff` subcommands.
void add_commands(CLI::App& app);

}  // namespace lifeline::report
