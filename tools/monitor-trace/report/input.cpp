#include "tools/monitor-trace/report/input.hpp"

#include <fmt/core.h>

#include "callbacks/trace/format/option_values.hpp"
#include "tools/monitor-trace/report/units.hpp"
#include "tools/monitor-trace/support/failure.hpp"

namespace lifeline::report {
namespace {

reader::NumberSet numbers(const std::vector<std::string>& lists, std::string_view option) {
  std::string all;
  for (const std::string& list : lists) all += (all.empty() ? "" : ",") + list;
  return {all, option};
}

reader::Selection selection_of(const InputOptions& typed) {
  reader::Selection selection{numbers(typed.ranks, "--rank"), numbers(typed.pids, "--pid"),
                              numbers(typed.threads, "--thread")};
  if (!options::trimmed(typed.from).empty())
    selection.from = reader::parse_time(typed.from, "--from");
  if (!options::trimmed(typed.to).empty()) selection.to = reader::parse_time(typed.to, "--to");
  if (selection.to <= selection.from) throw Failure("--to must be later than --from");
  return selection;
}

}  // namespace

Input::Input(const InputOptions& options)
    : folder(options.folder),
      selection(selection_of(options)),
      runs(reader::list_runs(folder)),
      chosen(reader::choose_run(runs, options.run)),
      trace(runs[chosen]) {
  const reader::Run& run = trace.run();
  const auto selected = [&](const reader::Process& process) { return selection.has(process); };
  if (std::none_of(run.processes.begin(), run.processes.end(), selected)) {
    throw Failure(
        fmt::format("no process of {} has that rank or pid; the report with no filter lists them",
                    description()));
  }
  if (selection.from > run.end) {
    throw Failure(fmt::format("--from is past the end of {}, which lasts {}", description(),
                              duration(run.end)));
  }
}

void Input::refuse_filters() const {
  throw Failure("the filters select no thread of " + description() +
                (selection.threads.is_all()
                     ? ""
                     : ". --thread takes the numbers that the report shows, which count from 0"));
}

std::string Input::description() const {
  const std::string which = runs.size() == 1 ? ""
                            : chosen + 1 == runs.size()
                                ? fmt::format(" (the newest of {})", runs.size())
                                : fmt::format(" ({} of {})", chosen + 1, runs.size());
  return fmt::format("run {} in {}{}", runs[chosen].key, folder, which);
}

}  // namespace lifeline::report
