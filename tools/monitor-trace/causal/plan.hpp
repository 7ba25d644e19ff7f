// A program without points gives one experiment a run, chosen by what the earlier runs found.
#pragma once

#include "tools/monitor-trace/analysis/causal_runs.hpp"
#include "tools/monitor-trace/causal/plan_command.hpp"

namespace lifeline::causal {

struct Plan {
  analysis::Location location;
  unsigned speedup_percent;
};

// Nothing if the next run should be at 0%, or the newest had points.
std::optional<Plan> plan_whole_run(const std::string& folder, const std::string& speedups);

}  // namespace lifeline::causal
