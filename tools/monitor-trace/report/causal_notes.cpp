#include "tools/monitor-trace/report/causal_notes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "callbacks/trace/format/option_values.hpp"
#include "tools/monitor-trace/causal/named_locations.hpp"
#include "tools/monitor-trace/report/units.hpp"

namespace lifeline::report {
namespace {

using analysis::CausalProcess;
using analysis::CausalRun;
using analysis::CausalRuns;
using analysis::Curve;
using analysis::Location;
using Notes = std::vector<std::string>;

constexpr double rough_points = 5;

std::set<Location> sampled_locations(const CausalRun& run) {
  std::set<Location> locations;
  for (const CausalProcess& process : run.processes) {
    for (const auto& [location, time] : process.locations) locations.insert(location);
    for (const auto& experiment : process.experiments) locations.insert(experiment.location);
  }
  return locations;
}

void note_unsampled(const CausalRun& run, Notes& notes) {
  const std::set<Location> sampled = sampled_locations(run);
  if (sampled.empty() && !run.names_locations()) {
    notes.emplace_back(
        "No sample fell in a function or line of the program's own, so there was nothing to try. "
        "It needs CPU time, and symbols or debug information; --function can name code in a "
        "system library.");
  }
  const auto check = [&](std::string_view name, const causal::NamedLocations& named) {
    const auto matches = [&](const Location& location) {
      return location.kind == analysis::LocationKind::line ? named.has_line(location.name)
                                                           : named.has_function(location.name);
    };
    if (std::any_of(sampled.begin(), sampled.end(), matches)) return;
    notes.push_back(fmt::format(
        "No sample fell in {}: it is misspelt, has no code or debug information, or hardly runs. "
        "'monitor-trace record --sample' shows the names that do.",
        name));
  };
  options::for_each_item(
      run.functions,
      [&](auto name) {
        check(name, {name, ""});
      },
      "\n");
  options::for_each_item(
      run.lines,
      [&](auto name) {
        check(name, {"", name});
      },
      "\n");
}

void note_points(const CausalRun& run, Notes& notes) {
  if (run.has_point_experiments()) return;
  const auto has_visits = [](const CausalProcess& process) { return !process.visits.empty(); };
  if (std::any_of(run.processes.begin(), run.processes.end(), has_visits)) {
    notes.emplace_back(
        "The points were reached too seldom, or for too short a time, for an experiment: it takes "
        "about 10 visits and 50 ms of CPU time.");
  } else {
    notes.emplace_back(
        "No progress or latency point was reached, so each run is one experiment on the whole "
        "run's time. MONITOR_PROGRESS from monitor/trace.h would give hundreds in one run.");
  }
}

void note_too_few(const std::vector<Curve>& curves, Notes& notes) {
  const auto is_rough = [](const Curve& curve) {
    return std::any_of(curve.predictions.begin(), curve.predictions.end(), [](const auto& each) {
      return !each.percent.has_interval || each.percent.high - each.percent.value > rough_points;
    });
  };
  const size_t rough = std::count_if(curves.begin(), curves.end(), is_rough);
  if (curves.empty()) {
    notes.emplace_back(
        "There are too few data for any prediction, which takes experiments at 0% and above. Run "
        "the same command again into this folder: runs add up.");
  } else if (rough != 0) {
    notes.push_back(fmt::format(
        "There are too few data to predict within {} points for {} of {}. Run again into this "
        "folder, or narrow the search with --function, --line and --speedups.",
        rough_points, count(rough), counted(curves.size(), "curve")));
  }
}

void note_processes(const CausalRun& run, Notes& notes) {
  if (run.processes.size() < 2 || run.processes[1].sampled_ns * 10 <= run.processes[0].sampled_ns) {
    return;
  }
  notes.emplace_back(
      "Several processes were busy. Each ran experiments of its own and paused only its own "
      "threads, so the predictions do not hold where processes wait for each other, as in MPI.");
}

void note_spikes(const CausalRuns& runs, Notes& notes) {
  size_t spikes = 0;
  for (const CausalRun& run : runs.runs) {
    for (const CausalProcess& process : run.processes) spikes += process.latency_spikes;
  }
  if (spikes == 0) return;
  notes.push_back(fmt::format(
      "The latency predictions leave out {} that the location being tried does not explain, so "
      "they hold for the times between such spikes.",
      counted(spikes, "latency spike")));
}

void note_left_out(const CausalRuns& runs, Notes& notes) {
  const size_t whole = std::count_if(runs.runs.begin(), runs.runs.end(), [](const CausalRun& run) {
    return run.whole_run() != nullptr;
  });
  const std::pair<size_t, const char*> reasons[] = {
      {runs.other_builds, "of another program or build"},
      {whole - runs.whole_runs().size(), "with another command line or exit status"},
      {runs.unreadable, "that could not be read"}};
  for (const auto& [number, reason] : reasons) {
    if (number == 0) continue;
    notes.push_back(
        fmt::format("The predictions leave out {} {}.", counted(number, "run"), reason));
  }
}

}  // namespace

void add_causal_notes(const CausalRuns& runs, const std::vector<Curve>& curves, Notes& notes) {
  const CausalRun& chosen = runs.runs.front();
  note_unsampled(chosen, notes);
  note_points(chosen, notes);
  note_too_few(curves, notes);
  note_processes(chosen, notes);
  note_spikes(runs, notes);
  note_left_out(runs, notes);
}

}  // namespace lifeline::report
