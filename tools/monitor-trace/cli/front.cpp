// The monitor-trace that users run. Its load time is added to every traced program, so it holds
// only the subcommands that start programs; those that read traces, with their large libraries,
// are in the analyzer.

#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <string>
#include <utility>

#include "tools/monitor-trace/cli/run.hpp"
#include "tools/monitor-trace/launch/commands.hpp"
#include "tools/monitor-trace/support/install.hpp"

namespace {

constexpr std::pair<const char*, const char*> analyzer_commands[] = {
    {"report", "Say where the time went, and why"},
    {"diff", "Compare two runs"},
    {"export", "Convert a run for a viewer"},
};

constexpr const char* examples = R"(Examples:
  monitor-trace record --report -- xz -T2 -k big.tar
  mpirun -n 4 monitor-trace record -o trace -- ./solver
  monitor-trace report trace
  monitor-trace export trace --format html -o report.html

'monitor-trace SUBCOMMAND --help' describes a subcommand.)";

char** arguments;
int own_arguments;

void exec_analyzer() {
  const std::string path = lifeline::install::analyzer();
  execv(path.c_str(), arguments);
  throw lifeline::Failure("cannot run " + path + ": " + std::strerror(errno) +
                          "; the installation is incomplete");
}

void add_commands(CLI::App& app) {
  app.set_version_flag("--version", "monitor-trace (Lifeline) " LIFELINE_VERSION);
  lifeline::launch::add_commands(app, arguments + own_arguments);
  for (const auto& [name, description] : analyzer_commands) {
    app.add_subcommand(name, description)->ignore_case()->preparse_callback([](size_t) {
      exec_analyzer();
    });
  }
  app.footer(examples);
}

}  // namespace

int main(int argc, char** argv) {
  arguments = argv;
  own_arguments = lifeline::launch::count_own_arguments(argc, argv);
  return lifeline::cli::run(add_commands, own_arguments, argv);
}
