#pragma once

#include <cstddef>
#include <vector>

namespace lifeline::analysis {

// A percentage with its 95% confidence interval.
struct Estimate {
  double value = 0;
  double low = -100, high = 100;
  size_t observations = 0;
  bool has_interval = false;  // If not, the data are too few, and `low` and `high` say nothing.

  // By Student's t. There is no interval with 0 degrees of freedom.
  static Estimate around(double value, double standard_error, size_t degrees, size_t observations);
};

// One sum as a percentage of another, from independent pairs of their terms.
class RatioOfSums {
 public:
  void add(double part, double whole) { pairs_.push_back({part, whole}); }
  Estimate percent() const;

 private:
  struct Pair {
    double part, whole;
  };
  std::vector<Pair> pairs_;
};

}  // namespace lifeline::analysis
