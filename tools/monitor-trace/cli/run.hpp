#pragma once

#include <CLI/CLI.hpp>
#include <cstdio>
#include <exception>

#include "tools/monitor-trace/support/failure.hpp"

namespace lifeline::cli {

// CLI11's own message lists the words backwards, and not the subcommands.
inline std::string explain_extra_words(const CLI::App& app) {
  const std::string word = "'" + app.remaining(true).front() + "'";
  if (!app.remaining().empty()) {
    std::string names;
    for (const CLI::App* command : app.get_subcommands({}))
      names += (names.empty() ? "" : ", ") + command->get_name();
    return word + " is none of the subcommands: " + names + '.';
  }
  return app.get_subcommands().front()->get_name() + " does not take " + word + '.';
}

// Parses the command line, which runs the chosen subcommand's callback, and turns whatever goes
// wrong into one message and an exit status.
inline int run(void (*add_commands)(CLI::App&), int argc, char** argv) try {
  CLI::App app{"Record what a program's processes and threads do, and say why it is slow.",
               "monitor-trace"};
  app.require_subcommand(0, 1);
  add_commands(app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help_or_version) {
    return app.exit(help_or_version);
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    const bool has_extras =
        dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr && !app.remaining(true).empty();
    throw Failure((has_extras ? explain_extra_words(app) : error.what()) + "\nSee 'monitor-trace " +
                  (chosen.empty() ? "" : chosen.front()->get_name() + " ") + "--help'.");
  }
  if (app.get_subcommands().empty()) throw Failure("a subcommand is needed\n\n" + app.help());
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw Failure("cannot write to standard output");
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "monitor-trace: %s\n", error.what());
  const auto* failure = dynamic_cast<const Failure*>(&error);
  return failure != nullptr ? failure->status() : Failure::own_failure;
}

}  // namespace lifeline::cli
