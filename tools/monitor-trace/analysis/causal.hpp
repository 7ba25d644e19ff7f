// What causal runs predict: how much faster the program would be if one piece of code were.
#pragma once

#include <string>
#include <vector>

#include "tools/monitor-trace/analysis/causal_runs.hpp"
#include "tools/monitor-trace/analysis/estimate.hpp"

namespace lifeline::analysis {

struct Prediction {
  unsigned speedup_percent;  // How much less time the location takes.
  Estimate percent;          // How much less time a visit, a request or the whole run then takes.
};

struct Curve {
  Location location;
  std::string name;  // "solve" or "solver.c:42", with the path if another file has that name
  Goal goal;
  std::vector<Prediction> predictions;  // by rising speedup, from 0
  Estimate payoff;  // The percent of the location's saving that reaches the goal.
};

// The most promising first: by the lower end of the payoff's interval.
std::vector<Curve> predict_speedups(const CausalRuns& runs);

}  // namespace lifeline::analysis
