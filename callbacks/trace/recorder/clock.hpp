// Time in ticks: the cycle counter where the kernel trusts it, and nanoseconds elsewhere.
#pragma once

#include <ctime>

#include "callbacks/trace/format/file.hpp"
#include "callbacks/trace/recorder/machine.hpp"

namespace lifeline::trace {

using format::Ticks;

[[gnu::visibility("hidden")]] inline constinit bool ticks_are_cycles = false;

uint64_t clock_ns(clockid_t clock);

[[gnu::always_inline]] inline Ticks now() {
  if (ticks_are_cycles) [[likely]] {
    return read_cycles();
  }
  return clock_ns(CLOCK_MONOTONIC);
}

// An estimate, good to about 0.1% once the recorder has started, and better as time passes.
Ticks ticks_in(uint64_t nanoseconds);

// The rest is the recorder's own.

void choose_clock();

// Writes a ClockAnchor. They are due at growing intervals, so that no record lies far beyond the
// last one, even in a process that is killed.
void anchor_clock();
[[gnu::visibility("hidden")]] inline constinit Ticks next_anchor = 0;

}  // namespace lifeline::trace
