#include "tools/monitor-trace/analysis/estimate.hpp"

#include <cmath>

namespace lifeline::analysis {
namespace {

// The 97.5% quantile; beyond the table, the start of its series in 1 / degrees.
double student_t(size_t degrees) {
  constexpr double table[] = {12.706, 4.303, 3.182, 2.776, 2.571};
  if (degrees <= std::size(table)) return table[degrees - 1];
  const double inverse = 1 / static_cast<double>(degrees);
  return 1.960 + inverse * (2.372 + inverse * (2.823 + inverse * 2.556));
}

}  // namespace

Estimate Estimate::around(double value, double standard_error, size_t degrees,
                          size_t observations) {
  if (degrees == 0) return {value, std::fmin(value, -100), std::fmax(value, 100), observations};
  const double margin = student_t(degrees) * standard_error;
  return {value, value - margin, value + margin, observations, true};
}

Estimate RatioOfSums::percent() const {
  double parts = 0, wholes = 0, squares = 0;
  for (const auto& [part, whole] : pairs_) {
    parts += part;
    wholes += whole;
  }
  if (wholes <= 0) return {};
  const double ratio = parts / wholes, count = static_cast<double>(pairs_.size());
  for (const auto& [part, whole] : pairs_) squares += std::pow(part - ratio * whole, 2);
  const double error = std::sqrt(squares * count / std::fmax(count - 1, 1)) / wholes;
  return Estimate::around(100 * ratio, 100 * error, pairs_.size() - 1, pairs_.size());
}

}  // namespace lifeline::analysis
