// Coz's profile: a line for each record, with its kind and then tab-separated key=value pairs.

#include <fmt/core.h>

#include <set>

#include "tools/monitor-trace/analysis/causal_runs.hpp"
#include "tools/monitor-trace/export/formats.hpp"
#include "tools/monitor-trace/export/output/sink.hpp"
#include "tools/monitor-trace/export/request.hpp"
#include "tools/monitor-trace/report/page.hpp"
#include "tools/monitor-trace/support/failure.hpp"

namespace lifeline::exports {
namespace {

using analysis::CausalProcess;
using analysis::Experiment;
using report::printable;

// The viewer divides the open requests by the rate of arrivals, and reads both as whole numbers.
// Ours is a mean, often below 1, so all three numbers are scaled alike.
constexpr uint64_t latency_scale = 1000;

uint64_t samples_in(uint64_t nanoseconds, const CausalProcess& process) {
  constexpr uint64_t period_if_killed_ns = 2'000'000;
  return nanoseconds / (process.period_ns != 0 ? process.period_ns : period_if_killed_ns);
}

void add_experiment(Sink& out, const Experiment& experiment, const analysis::Location& location,
                    const CausalProcess& process) {
  out.add("experiment\tselected=", printable(location.name),
          fmt::format("\tspeedup={:.2f}", experiment.speedup_percent / 100.0),
          "\tduration=", experiment.duration_ns,
          "\tselected-samples=", samples_in(experiment.selected_ns, process), '\n');
  if (experiment.series == 0)
    out.add("throughput-point\tname=", analysis::Goal().name, "\tdelta=1\n");
  for (const auto& [goal, visits] : experiment.visits) {
    if (goal.kind == analysis::GoalKind::throughput) {
      out.add("throughput-point\tname=", printable(goal.name), "\tdelta=", visits.count, '\n');
    } else if (experiment.duration_ns != 0) {
      const uint64_t requests = visits.count * latency_scale;
      out.add("latency-point\tname=", printable(goal.name), "\tarrivals=", requests,
              "\tdepartures=", requests,
              "\tdifference=", visits.open_ns * latency_scale / experiment.duration_ns, '\n');
    }
  }
  out.end_record();
}

// The viewer wants each location to have its own baseline.
void add_whole_run(Sink& out, const Experiment& experiment, const CausalProcess& process,
                   const std::set<analysis::Location>& tried) {
  if (experiment.speedup_percent != 0) {
    add_experiment(out, experiment, experiment.location, process);
    return;
  }
  for (const analysis::Location& location : tried)
    add_experiment(out, experiment, location, process);
}

}  // namespace

void write_coz(const Request& request) {
  const auto runs = analysis::read_causal_runs(request.run, request.input.runs, request.selection);
  if (runs.runs.empty()) {
    throw Failure(request.input.description() +
                  " has no experiments; make them with 'monitor-trace causal'");
  }
  std::set<const Experiment*> whole_runs;
  std::set<analysis::Location> tried;
  for (const Experiment* experiment : runs.whole_runs()) {
    whole_runs.insert(experiment);
    if (experiment->speedup_percent != 0) tried.insert(experiment->location);
  }
  write_file(request.destination, "", [&](Sink& out) {
    for (const analysis::CausalRun& run : runs.runs) {
      for (const CausalProcess& process : run.processes) {
        out.add("startup\ttime=", process.start_realtime_ns, "\tsource=", signature, '\n');
        for (const Experiment& experiment : process.experiments) {
          add_experiment(out, experiment, experiment.location, process);
        }
        if (process.whole_run && whole_runs.contains(&*process.whole_run)) {
          add_whole_run(out, *process.whole_run, process, tried);
        }
        out.add("runtime\ttime=", process.duration_ns, '\n');
        for (const auto& [location, time] : process.locations) {
          out.add("samples\tlocation=", printable(location.name),
                  "\tcount=", samples_in(time.sampled_ns, process), '\n');
        }
      }
    }
  });
}

}  // namespace lifeline::exports
