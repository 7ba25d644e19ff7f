#include "tools/monitor-trace/launch/commands.hpp"

#include <CLI/CLI.hpp>
#include <memory>

#include "tools/monitor-trace/launch/causal.hpp"
#include "tools/monitor-trace/launch/counters.hpp"
#include "tools/monitor-trace/launch/launch.hpp"
#include "tools/monitor-trace/support/failure.hpp"

namespace lifeline::launch {
namespace {

using options::Option;
using options::Type;

struct Launcher {
  const char* name;
  options::Commands options;
  void (*start)(const Request&);
  const char* description;
  const char* examples;
};

constexpr Launcher launchers[] = {
    {"record", options::for_record, launch, "Run a program and record what its threads do",
     R"(  monitor-trace record --report -- xz -T2 -k big.tar
  monitor-trace record -o trace --counters cpu-time,page-faults -- ./solver
  mpirun -n 4 monitor-trace record -o trace -- ./solver)"},
    {"causal", options::for_causal, launch_causal,
     "Predict what making some code faster would gain",
     R"(  monitor-trace causal --report -- ./server
  monitor-trace causal -o trace --function parse --line db.c:42 --speedups 0,20,50 -- ./server)"},
};

bool takes_next_argument(const Option& option) {
  return option.type != Type::flag && option.implied.empty();
}

std::string spellings_of(const Option& option) {
  std::string names = "--" + std::string(option.name);
  if (option.letter != 0) names = std::string{'-', option.letter, ','} + names;
  if (takes_next_argument(option)) return names;
  return names + '{' + std::string(option.type == Type::flag ? "1" : option.implied) + '}';
}

std::string help_of(const Option& option) {
  std::string help(option.help);
  if (!option.implied.empty()) {
    help += "; --" + std::string(option.name) + '=' + std::string(option.value_name) + " sets it";
  }
  if (!option.fallback.empty()) help += " (default: " + std::string(option.fallback) + ')';
  return help;
}

void add_option(CLI::App& app, const Option& option, const std::shared_ptr<Request>& request) {
  const std::string names = spellings_of(option);
  const std::string help = help_of(option);
  CLI::Option* const added =
      takes_next_argument(option)
          ? app.add_option(names, help)->type_name(std::string(option.value_name))
          : app.add_flag(names, help);
  added->take_all()->each([&option, request](const std::string& value) {
    std::string& all = request->values[&option];
    const bool adds_up = option.type == Type::list || option.type == Type::choices;
    if (!all.empty() && (adds_up || option.type == Type::lines)) {
      all += (adds_up ? ',' : '\n') + value;
    } else {
      all = value;
    }
  });
}

// Puts the program into the usage line.
class LauncherHelp : public CLI::Formatter {
  std::string make_usage(const CLI::App*, std::string name) const override {
    return "Usage: " + name + " [OPTIONS] [--] COMMAND [ARGUMENT]...\n";
  }
};

void add_launcher(CLI::App& parent, const Launcher& launcher, char** command) {
  CLI::App& app = *parent.add_subcommand(launcher.name, launcher.description);
  const auto request = std::make_shared<Request>();
  for (const Option* option : options::all) {
    if ((option->commands & launcher.options) != 0) add_option(app, *option, request);
  }
  app.add_flag("--report", request->report,
               "Wait for the program, then print the report on standard error");
  app.formatter(std::make_shared<LauncherHelp>());
  app.footer(std::string("Examples:\n") + launcher.examples +
             "\n\nEach option but --report can also be set as MONITOR_TRACE_<NAME>.\n"
             "Ends as COMMAND does, or with 125 if monitor-trace fails, 126 if COMMAND cannot be "
             "run,\nand 127 if it is not found.");
  app.callback([&launcher, request, command] {
    request->command = command + (*command != nullptr && *command == std::string_view("--"));
    if (*request->command == nullptr) {
      throw Failure(std::string("no command to run; see 'monitor-trace ") + launcher.name +
                    " --help'");
    }
    launcher.start(*request);
  });
}

}  // namespace

int count_own_arguments(int argc, char** argv) {
  const auto is_asked = [&](const Launcher& launcher) {
    return launcher.name == std::string(argv[1]);
  };
  if (argc < 2 || std::none_of(std::begin(launchers), std::end(launchers), is_asked)) return argc;
  int count = 2;
  while (count < argc && argv[count][0] == '-' && argv[count] != std::string_view("--")) {
    const std::string argument = argv[count++];
    count += std::any_of(options::all.begin(), options::all.end(), [&](const Option* option) {
      return takes_next_argument(*option) && (argument == "--" + std::string(option->name) ||
                                              argument == std::string{'-', option->letter});
    });
  }
  return std::min(count, argc);
}

void add_commands(CLI::App& app, char** command) {
  for (const Launcher& launcher : launchers) add_launcher(app, launcher, command);
  app.add_subcommand("counters", "List the counters that work here, and why others do not")
      ->callback(list_counters);
}

}  // namespace lifeline::launch
