#include "tools/monitor-trace/analysis/causal.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <span>

namespace lifeline::analysis {
namespace {

using Subject = std::pair<Location, Goal>;

// Each series is one observation: the time that it saved, and the time that the same visits would
// have taken at the pace of its own 0% experiments.
struct Savings {
  std::map<unsigned, RatioOfSums> by_speedup;
  RatioOfSums payoff;
};

// The time that the goal is about, and the visits that it bought.
struct Cost {
  double ns = 0, visits = 0;

  void add(const Experiment& experiment, const Goal& goal) {
    const auto found = experiment.visits.find(goal);
    const Visits own = found != experiment.visits.end() ? found->second : Visits();
    if (own.is_spike) return;
    ns +=
        static_cast<double>(goal.kind == GoalKind::latency ? own.open_ns : experiment.duration_ns);
    visits += static_cast<double>(own.count);
  }
};

// A location is tried only while it runs. If that is in one phase of the program, a speedup helps
// only that phase's share of the visits.
std::map<Subject, double> phase_shares(const CausalProcess& process) {
  std::map<Location, double> selected_ns;
  std::map<Subject, double> shares;
  for (const Experiment& experiment : process.experiments) {
    selected_ns[experiment.location] += static_cast<double>(experiment.selected_ns);
    for (const auto& [goal, visits] : experiment.visits) {
      shares[{experiment.location, goal}] += static_cast<double>(visits.count);
    }
  }
  for (auto& [subject, share] : shares) {
    const auto time = process.locations.find(subject.first);
    const auto all = process.visits.find(subject.second);
    const double observed_ns = selected_ns[subject.first], observed_visits = share;
    share = 1;
    if (time == process.locations.end() || all == process.visits.end()) continue;
    if (observed_ns == 0 || all->second.count == 0) continue;
    const double visits_in_phase = observed_visits * time->second.sampled_ns / observed_ns;
    share = std::min(visits_in_phase / all->second.count, 1.0);
  }
  return shares;
}

void add_series(std::span<const Experiment> series, const Goal& goal, double share,
                std::map<Subject, Savings>& all) {
  Cost baseline;
  for (const Experiment& experiment : series) {
    if (experiment.speedup_percent == 0) baseline.add(experiment, goal);
  }
  if (baseline.ns == 0 || (goal.kind == GoalKind::latency && baseline.visits == 0)) return;

  Savings& savings = all[{series.front().location, goal}];
  double all_saved = 0, all_offered = 0;
  for (const Experiment& experiment : series) {
    if (experiment.speedup_percent == 0) continue;
    Cost cost;
    cost.add(experiment, goal);
    if (cost.ns == 0 && cost.visits == 0) continue;
    // Throughput is compared in visits, since a rare point may have had none at 0%.
    const bool by_time = goal.kind == GoalKind::latency;
    const double before = by_time ? cost.visits * baseline.ns / baseline.visits : cost.visits;
    const double after = by_time ? cost.ns : cost.ns * baseline.visits / baseline.ns;
    const double saved = share * (before - after);
    savings.by_speedup[experiment.speedup_percent].add(saved, before);
    all_saved += saved;
    all_offered += before * experiment.speedup_percent / 100;
  }
  if (all_saved != 0 || all_offered != 0) savings.payoff.add(all_saved, all_offered);
}

void add_process(const CausalProcess& process, std::map<Subject, Savings>& all) {
  const std::map<Subject, double> shares = phase_shares(process);
  for (std::span<const Experiment> rest = process.experiments; !rest.empty();) {
    size_t size = 1;
    while (size < rest.size() && rest[size].series == rest[0].series) ++size;
    for (const auto& [goal, visits] : rest[0].visits) {
      add_series(rest.first(size), goal, shares.at({rest[0].location, goal}), all);
    }
    rest = rest.subspan(size);
  }
}

Prediction at_zero(size_t observations) { return {0, {0, 0, 0, observations, true}}; }

void add_point_curves(const CausalRuns& runs, std::vector<Curve>& curves) {
  std::map<Subject, Savings> all;
  for (const CausalRun& run : runs.runs) {
    for (const CausalProcess& process : run.processes) add_process(process, all);
  }
  for (const auto& [subject, savings] : all) {
    const Estimate payoff = savings.payoff.percent();
    Curve curve{subject.first, {}, subject.second, {at_zero(payoff.observations)}, payoff};
    for (const auto& [speedup, saved] : savings.by_speedup) {
      const Estimate percent = saved.percent();
      if (percent.observations != 0) curve.predictions.push_back({speedup, percent});
    }
    if (curve.predictions.size() > 1) curves.push_back(std::move(curve));
  }
}

struct Durations {
  double count = 0, mean = 0, squares = 0;

  void add(double duration) {
    const double step = duration - mean;
    mean += step / ++count;
    squares += step * (duration - mean);
  }
};

// Runs are dear, so all share the baseline and one estimate of the noise.
void add_whole_run_curves(const CausalRuns& runs, std::vector<Curve>& curves) {
  Durations baseline;
  std::map<Location, std::map<unsigned, Durations>> tried;
  for (const Experiment* run : runs.whole_runs()) {
    (run->speedup_percent == 0 ? baseline : tried[run->location][run->speedup_percent])
        .add(static_cast<double>(run->duration_ns));
  }
  if (baseline.mean == 0) return;
  double squares = baseline.squares, degrees = baseline.count - 1;
  for (const auto& [location, cells] : tried) {
    for (const auto& [speedup, cell] : cells) {
      squares += cell.squares;
      degrees += cell.count - 1;
    }
  }
  const double noise = std::sqrt(squares / std::max(degrees, 1.0)) / baseline.mean;
  const auto saving = [&](const Durations& cell, double scale) {
    const double ratio = cell.mean / baseline.mean;
    const double error = noise * std::sqrt(1 / cell.count + ratio * ratio / baseline.count);
    return Estimate::around(scale * (1 - ratio), scale * error, degrees, cell.count);
  };
  for (const auto& [location, cells] : tried) {
    Curve curve{location, {}, Goal(), {at_zero(baseline.count)}, {}};
    Durations together;
    double percents = 0;
    for (const auto& [speedup, cell] : cells) {
      curve.predictions.push_back({speedup, saving(cell, 100)});
      together.count += cell.count;
      together.mean += (cell.mean - together.mean) * cell.count / together.count;
      percents += speedup * cell.count;
    }
    curve.payoff = saving(together, 100 * 100 * together.count / percents);
    curves.push_back(std::move(curve));
  }
}

void name_curves(std::vector<Curve>& curves) {
  std::map<std::string, std::set<std::string>> meanings;
  for (Curve& curve : curves) {
    const std::string& full = curve.location.name;
    curve.name =
        curve.location.kind == LocationKind::line ? full.substr(full.rfind('/') + 1) : full;
    meanings[curve.name].insert(full);
  }
  for (Curve& curve : curves) {
    if (meanings[curve.name].size() > 1) curve.name = curve.location.name;
  }
}

}  // namespace

std::vector<Curve> predict_speedups(const CausalRuns& runs) {
  std::vector<Curve> curves;
  add_point_curves(runs, curves);
  add_whole_run_curves(runs, curves);
  name_curves(curves);
  const auto promise = [](const Curve& curve) {
    const Estimate& payoff = curve.payoff;
    return std::pair(payoff.has_interval, payoff.has_interval ? payoff.low : payoff.value);
  };
  std::stable_sort(curves.begin(), curves.end(),
                   [&](const Curve& a, const Curve& b) { return promise(a) > promise(b); });
  return curves;
}

}  // namespace lifeline::analysis
