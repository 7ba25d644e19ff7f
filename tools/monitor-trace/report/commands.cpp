#include "tools/monitor-trace/report/commands.hpp"

#include <cstdio>
#include <filesystem>
#include <memory>

#include "callbacks/trace/format/option_values.hpp"
#include "tools/monitor-trace/report/diff.hpp"
#include "tools/monitor-trace/report/input_options.hpp"
#include "tools/monitor-trace/report/run_list.hpp"
#include "tools/monitor-trace/support/failure.hpp"
#include "tools/monitor-trace/support/words.hpp"

namespace lifeline::report {
namespace {

struct Options {
  InputOptions input;
  std::string other_folder, other_run;
  bool json = false, list = false;
  std::string top = std::to_string(Page::Style{}.rows);

  Page::Style style() const {
    constexpr int64_t all = 1'000'000'000;
    std::string word = lower_case(lifeline::options::trimmed(top));
    std::erase(word, ',');
    const auto rows = word == "all" ? all : whole_number(word).value_or(0);
    if (rows < 1) throw Failure("--top takes a number from 1, or 'all', not '" + top + "'");
    return Page::style_for_output(std::min(rows, all));
  }
};

void print(const std::string& text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void run_report(const Options& options) {
  const Page::Style style = options.style();
  if (options.list) return print(list_of_runs(options.input.folder, style));
  const Input input(options.input);
  const Report report(input);
  options.json ? write_json(report, stdout) : print(to_text(report, style));
}

// With one folder, A is by default the run before B.
void run_diff(const Options& options) {
  const Page::Style style = options.style();
  InputOptions a = options.input, b = options.input;
  b.run = options.other_run;
  if (!options.other_folder.empty()) b.folder = options.other_folder;
  const Input input_b(b);
  std::error_code missing;
  if (a.run.empty() && std::filesystem::equivalent(a.folder, b.folder, missing)) {
    if (input_b.chosen == 0) {
      throw Failure("there is no run before " + input_b.description() +
                    " to compare it with; give a second folder or --run-a");
    }
    a.run = input_b.runs[input_b.chosen - 1].key;
  }
  const Input input_a(a);
  const Report report_a(input_a), report_b(input_b);
  print(options.json ? diff_json(report_a, report_b) : diff_text(report_a, report_b, style));
}

CLI::Option* add_output_options(CLI::App& command, Options& options) {
  command.add_option("--top", options.top, "List up to this many rows in a table, or 'all'")
      ->type_name("N")
      ->capture_default_str();
  return command.add_flag("--json", options.json, "Print all figures as JSON");
}

void add_report(CLI::App& app) {
  const auto options = std::make_shared<Options>();
  CLI::App& command = *app.add_subcommand(
      "report", "Say where the time went, and why. The job may still be running.");
  add_input_options(command, options->input);
  CLI::Option* json = add_output_options(command, *options);
  command.add_flag("--list", options->list, "List the folder's runs")->excludes(json);
  command.footer(R"(Examples:
  monitor-trace report trace
  monitor-trace report trace --rank 0-3 --from 2s --to 5s
  monitor-trace report trace --run 1 --json)");
  command.callback([options] { run_report(*options); });
}

void add_diff(CLI::App& app) {
  const auto options = std::make_shared<Options>();
  CLI::App& command = *app.add_subcommand(
      "diff", "Compare the newest runs of two folders, or the last two of one.");
  options->input.folder = lifeline::options::output.fallback;
  command.add_option("A", options->input.folder, "The trace folder to compare with")
      ->capture_default_str()
      ->type_name("");
  command.add_option("B", options->other_folder, "The other trace folder")->type_name("");
  command.add_option("--run-a", options->input.run, "Which run of A, as for `report --run`")
      ->type_name("RUN");
  command.add_option("--run-b", options->other_run, "Which run of B")->type_name("RUN");
  add_output_options(command, *options);
  add_filter_options(command, options->input);
  command.footer(R"(Examples:
  monitor-trace diff before after
  monitor-trace diff trace --run-a 1 --run-b 3)");
  command.callback([options] { run_diff(*options); });
}

}  // namespace

void add_commands(CLI::App& app) {
  add_report(app);
  add_diff(app);
}

}  // namespace lifeline::report
