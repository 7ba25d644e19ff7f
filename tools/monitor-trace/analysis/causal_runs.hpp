// The experiments of the causal runs in a folder, as they were recorded.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "callbacks/trace/format/records/causal.hpp"
#include "tools/monitor-trace/reader/run.hpp"
#include "tools/monitor-trace/reader/selection.hpp"

namespace lifeline::analysis {

using format::GoalKind;
using format::LocationKind;

struct Location {
  LocationKind kind = LocationKind::function;
  std::string name;  // A line is "path:number".

  bool operator<(const Location& other) const {
    return std::tie(kind, name) < std::tie(other.kind, other.name);
  }
};

// What should get faster: a progress point, a latency point or the whole run.
struct Goal {
  GoalKind kind = GoalKind::whole_run;
  std::string name = "whole run";

  bool operator<(const Goal& other) const {
    return std::tie(kind, name) < std::tie(other.kind, other.name);
  }
};

struct Visits {
  uint64_t count = 0;
  uint64_t open_ns = 0;   // For a latency point: the time that requests were open, summed.
  bool is_spike = false;  // See causal_outliers.hpp.
};

struct Experiment {
  uint64_t series = 0;
  Location location;
  unsigned speedup_percent = 0;
  uint64_t duration_ns = 0;  // without the delays
  uint64_t delay_ns = 0;
  uint64_t selected_ns = 0;
  std::map<Goal, Visits> visits;
};

struct LocationTime {
  uint64_t sampled_ns = 0;
  uint64_t eligible_ns = 0;
};

struct CausalProcess {
  std::string command;
  uint64_t start_realtime_ns = 0;
  int64_t status = 0;
  size_t latency_spikes = 0;
  std::vector<Experiment> experiments;  // against points, in order
  std::optional<Experiment> whole_run;  // only if it exited, and no experiment was against a point

  // A killed process has none of these.
  uint64_t duration_ns = 0, period_ns = 0, sampled_ns = 0, stalled_ns = 0;
  std::map<Location, LocationTime> locations;
  std::map<Goal, Visits> visits;
};

struct CausalRun {
  std::string functions, lines;          // those that the user named, one to a line
  std::vector<CausalProcess> processes;  // the busiest first; never empty

  bool names_locations() const { return !functions.empty() || !lines.empty(); }
  bool has_point_experiments() const;
  // The busiest process's, unless there are points, or looking up its code took much of its time.
  const Experiment* whole_run() const;
};

struct CausalRuns {
  std::vector<CausalRun> runs;  // The chosen one first. Empty if that is not a causal run.
  size_t other_builds = 0;      // Causal runs that were left out, as they ran other code.
  size_t unreadable = 0;

  // Those that can be compared with the chosen run: they had its command line and exit status.
  std::vector<const Experiment*> whole_runs() const;
};

// Nothing if it is not a causal run.
std::optional<CausalRun> read_causal_run(const reader::Run& run,
                                         const reader::Selection& selection);

// `chosen`, and the other causal runs among `all` that ran the same code.
CausalRuns read_causal_runs(const reader::Run& chosen, const std::vector<reader::RunFiles>& all,
                            const reader::Selection& selection);

}  // namespace lifeline::analysis
