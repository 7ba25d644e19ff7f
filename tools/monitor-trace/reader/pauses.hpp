#pragma once

#include <algorithm>
#include <vector>

#include "tools/monitor-trace/reader/clock.hpp"

namespace lifeline::reader {

struct Interval {
  Time begin = 0, end = 0;

  Time length() const { return std::max<Time>(end - begin, 0); }
  Interval within(Interval other) const {
    return {std::max(begin, other.begin), std::min(end, other.end)};
  }
  Interval joined(Interval other) const {
    return {std::min(begin, other.begin), std::max(end, other.end)};
  }
};

// When a process's recording was off.
struct Pauses {
  std::vector<Interval> spans;  // in order

  Time total_in(Interval span) const {
    auto pause = std::partition_point(spans.begin(), spans.end(),
                                      [&](const Interval& p) { return p.end <= span.begin; });
    Time total = 0;
    for (; pause != spans.end() && pause->begin < span.end; ++pause)
      total += pause->within(span).length();
    return total;
  }
};

}  // namespace lifeline::reader
