#pragma once

#include "tools/monitor-trace/analysis/exchanges.hpp"

namespace lifeline::analysis {

struct ClockCorrection {
  uint64_t backwards_before = 0;  // messages that seemed to arrive before they were sent
  uint64_t backwards_after = 0;   // 0 unless messages were paired wrongly
  Time largest_shift = 0;
  uint32_t most_shifted = 0;  // into Run::processes
};

// Moves clocks forward until no message arrives before it was sent. First
// each process gets a constant shift, which leaves its durations alone. If clocks drift apart, that
// cannot suffice, and a process's shift then steps up at each receive that needs it.
ClockCorrection correct_clocks(reader::Run& run, const Exchanges& exchanges);

}  // namespace lifeline::analysis
