#include "tools/monitor-trace/export/command.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <memory>

#include "callbacks/trace/format/option_values.hpp"
#include "tools/monitor-trace/export/formats.hpp"
#include "tools/monitor-trace/export/request.hpp"
#include "tools/monitor-trace/report/input_options.hpp"
#include "tools/monitor-trace/report/page.hpp"
#include "tools/monitor-trace/support/failure.hpp"
#include "tools/monitor-trace/support/words.hpp"

namespace lifeline::exports {
namespace {

struct Options {
  report::InputOptions input;
  std::string format;
  std::string output;
  std::string rows = "auto";
};

std::string list_of_formats() {
  std::string list = "Formats:";
  for (const Format& format : formats()) {
    list += fmt::format("\n  {:<9} {:<9} {}", format.name, format.suffix, format.description);
  }
  return list;
}

const Format& chosen_format(const Options& options) {
  const std::string name = lower_case(lifeline::options::trimmed(options.format));
  std::string word =
      name.empty() ? lower_case(std::filesystem::path(options.output).extension().native()) : name;
  if (word.starts_with('.')) word.erase(0, 1);
  for (const Format& format : formats()) {
    if (word == format.name || word == format.suffix.substr(1)) return format;
    if (!word.empty() && word == format.other_name) return format;
  }
  throw Failure((name.empty() ? "choose a format with --format, or by the suffix of -o"
                              : "there is no format '" + report::printable(name) + "'") +
                ".\n" + list_of_formats());
}

RowSharing chosen_sharing(const Options& options) {
  const std::string word = lower_case(lifeline::options::trimmed(options.rows));
  if (word == "auto") return RowSharing::automatic;
  if (word == "threads") return RowSharing::never;
  if (word == "shared") return RowSharing::always;
  throw Failure("--rows takes auto, threads or shared, not '" + report::printable(word) + "'");
}

// What is missing from an export, which a viewer would not show.
std::vector<std::string> warnings_about(const reader::Run& run) {
  std::vector<std::string> warnings = run.damage.sentences();
  for (std::string& problem : run.symbols.problems()) warnings.push_back(std::move(problem));
  const size_t listed = 5;
  if (const size_t all = warnings.size(); all > listed) {
    warnings.resize(listed);
    warnings.push_back(fmt::format("{} more files have such problems.", all - listed));
  }
  uint64_t lost = 0;
  for (const reader::Process& process : run.processes) lost += process.lost;
  if (lost != 0)
    warnings.push_back(fmt::format("{} events were lost in recording; the report says why.", lost));
  return warnings;
}

void run_export(const Options& options) {
  const Format& format = chosen_format(options);
  const RowSharing sharing = chosen_sharing(options);
  if (options.output.empty() && !format.suits_terminal && isatty(STDOUT_FILENO) != 0) {
    throw Failure(fmt::format("name the file to write, as in -o run{}", format.suffix));
  }
  Destination destination(options.output.empty() ? standard_output : options.output, format.shape,
                          format.recognizes);
  const report::Input input(options.input);
  format.write({input, destination, sharing});
  destination.commit();

  const auto say = [](const std::string& text) {
    fmt::print(stderr, "monitor-trace: {}\n", report::printable(text));
  };
  if (input.runs.size() > 1 && options.input.run.empty()) say("exported " + input.description());
  for (const std::string& warning : warnings_about(input.trace.run())) say(warning);
}

}  // namespace

void add_command(CLI::App& app) {
  const auto options = std::make_shared<Options>();
  CLI::App& command = *app.add_subcommand("export", "Convert a run for a viewer.");
  command
      .add_option("-f,--format", options->format, "See below; by default the suffix of PATH tells")
      ->type_name("FORMAT");
  command
      .add_option("-o,--output", options->output, "The file to write; by default standard output")
      ->type_name("PATH");
  command
      .add_option("--rows", options->rows,
                  "threads: a timeline row for each; shared: those that never overlap share "
                  "one; auto: shared where a process has many")
      ->type_name("HOW")
      ->capture_default_str();
  report::add_input_options(command, options->input);
  command.footer(list_of_formats() + R"(

Examples:
  monitor-trace export trace -o report.html
  monitor-trace export trace --format perfetto --from 2s --to 3s -o run.pftrace
  monitor-trace export trace --format jsonl | grep MPI_Send)");
  command.callback([options] { run_export(*options); });
}

}  // namespace lifeline::exports
