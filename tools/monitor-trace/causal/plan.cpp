#include "tools/monitor-trace/causal/plan.hpp"

#include <algorithm>

#include "callbacks/trace/format/speedups.hpp"

namespace lifeline::causal {
namespace {

using analysis::Location;

constexpr size_t most_sampled_locations = 4;
constexpr size_t runs_per_baseline = 3;

// The most sampled first.
std::vector<Location> candidates(const analysis::CausalRun& run) {
  const auto& times = run.processes.front().locations;
  std::vector<Location> locations;
  for (const auto& [location, time] : times) {
    if (time.eligible_ns != 0) locations.push_back(location);
  }
  std::stable_sort(locations.begin(), locations.end(), [&](const Location& a, const Location& b) {
    return times.at(a).eligible_ns > times.at(b).eligible_ns;
  });
  if (!run.names_locations()) locations.resize(std::min(locations.size(), most_sampled_locations));
  return locations;
}

}  // namespace

std::optional<Plan> plan_whole_run(const std::string& folder, const std::string& speedups) {
  const std::vector<reader::RunFiles> files = reader::list_runs(folder);
  const auto newest = reader::open_run(files.back());
  const auto run = analysis::read_causal_run(*newest, {});
  if (!run || run->has_point_experiments()) return std::nullopt;

  const analysis::CausalRuns runs = analysis::read_causal_runs(*newest, files, {});
  std::map<std::pair<Location, unsigned>, size_t> tried;
  size_t baselines = 0, others = 0;
  for (const analysis::Experiment* experiment : runs.whole_runs()) {
    ++(experiment->speedup_percent == 0 ? baselines : others);
    ++tried[{experiment->location, experiment->speedup_percent}];
  }
  if (baselines * runs_per_baseline <= others) return std::nullopt;

  // Large speedups first: they stand out from the noise soonest.
  const options::Speedups list = options::parse_speedups(speedups).value_or(options::Speedups());
  const std::vector<Location> locations = candidates(*run);
  std::optional<Plan> best;
  for (unsigned i = list.count; i-- > 0;) {
    for (const Location& location : locations) {
      if (!best ||
          tried[{location, list.percents[i]}] < tried[{best->location, best->speedup_percent}]) {
        best = {location, list.percents[i]};
      }
    }
  }
  return best;
}

}  // namespace lifeline::causal
