#include "tools/monitor-trace/analysis/causal_outliers.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace lifeline::analysis {
namespace {

constexpr size_t least_to_compare = 5;
constexpr double usual_deviations = 3;
constexpr double usual_fraction = 0.1;

double median(std::vector<double> values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

double highest_usual(std::vector<double> values) {
  const double centre = median(values);
  for (double& value : values) value = std::abs(value - centre);
  return centre + std::max(usual_deviations * median(values), usual_fraction * centre);
}

}  // namespace

size_t mark_latency_spikes(std::vector<Experiment>& experiments) {
  struct Group {
    std::vector<Visits*> visits;
    std::vector<double> latencies, location_times;  // for each request
  };
  std::map<std::tuple<Location, Goal, unsigned>, Group> groups;
  for (Experiment& experiment : experiments) {
    for (auto& [goal, visits] : experiment.visits) {
      if (goal.kind != GoalKind::latency || visits.count == 0) continue;
      Group& group = groups[{experiment.location, goal, experiment.speedup_percent}];
      const auto count = static_cast<double>(visits.count);
      group.visits.push_back(&visits);
      group.latencies.push_back(static_cast<double>(visits.open_ns) / count);
      group.location_times.push_back(static_cast<double>(experiment.selected_ns) / count);
    }
  }
  size_t marked = 0;
  for (const auto& [key, group] : groups) {
    if (group.visits.size() < least_to_compare) continue;
    const double latency_limit = highest_usual(group.latencies);
    const double location_limit = 2 * highest_usual(group.location_times);
    for (size_t i = 0; i < group.visits.size(); ++i) {
      if (group.latencies[i] <= latency_limit || group.location_times[i] > location_limit) continue;
      group.visits[i]->is_spike = true;
      ++marked;
    }
  }
  return marked;
}

}  // namespace lifeline::analysis
