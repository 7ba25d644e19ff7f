#pragma once

#include "tools/monitor-trace/support/cli_fwd.hpp"

namespace lifeline::exports {

// Adds the `export` subcommand.
void add_command(CLI::App& app);

}  // namespace lifeline::exports
