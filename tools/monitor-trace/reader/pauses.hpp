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

  // Calls use(part, whether recording was paused) for the parts of `span` that take any time.
  template <class Use>
  void split(Interval span, Use&& use) const {
    auto pause = std::partition_point(spans.begin(), spans.end(),
                                      [&](const Interval& p) { return p.end <= span.begin; });
    for (; pause != spans.end() && pause->begin < span.end; ++pause) {
      const Interval part = pause->within(span);
      if (part.length() == 0) continue;
      if (part.begin > span.begin) use(Interval{span.begin, part.begin}, false);
      use(part, true);
      span.begin = part.end;
    }
    if (span.length() > 0) use(span, false);
  }

  Time total_in(Interval span) const {
    Time total = 0;
    split(span, [&](Interval part, bool paused) { total += paused ? part.length() : 0; });
    return total;
  }
};

}  // namespace lifeline::reader
