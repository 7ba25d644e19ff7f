// The subcommands that read traces. monitor-trace execs this with its own arguments.

#include <cstdlib>

#include "tools/monitor-trace/causal/services.hpp"
#include "tools/monitor-trace/cli/run.hpp"
#include "tools/monitor-trace/export/command.hpp"
#include "tools/monitor-trace/report/commands.hpp"

int main(int argc, char** argv) {
  // Some distributions set this for everyone, and libdw would then stall on downloads.
  unsetenv("DEBUGINFOD_URLS");
  if (const auto status = lifeline::causal::serve(argc, argv)) return *status;
  const auto add_commands = [](CLI::App& app) {
    app.ignore_case()->option_defaults()->ignore_case();
    lifeline::report::add_commands(app);
    lifeline::exports::add_command(app);
  };
  return lifeline::cli::run(add_commands, argc, argv);
}
