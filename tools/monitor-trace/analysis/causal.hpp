// What causal runs predict: how much faster the program would be if one piece of code were.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "tools/monitor-trace/analysis/causal_runs.hpp"

namespace lifeline::analysis {

// A value with its 95% confidence interval.
struct Estimate {
  double value = 0;
  double low = -100, high = 100;
  size_t observations = 0;
  bool has_interval = false;  // If not, the data are too few, and `low` and `high` say nothing.
};

struct Prediction {
  unsigned speedup_percent;  // How much less time the location takes.
  Estimate percent;          // How much less time a visit, a request or the whole run then takes.
};

struct Curve {
  Location location;
  std::string name;  // "solve" or "solver.c:42", with the path if another file has that name
  Goal goal;
  std::vector<Prediction> predictions;  // by rising speedup, from 0
  Estimate payoff;                      // The percent of the location's saving that reaches the goal.
};

// The most promising first: by the lower end of the payoff's interval.
std::vector<Curve> predict_speedups(const CausalRuns& runs);

}  // namespace lifeline::analysis
