// Time in ticks: the cycle counter where the kernel trusts it, and nanoseconds elsewhere.
#pragma once

#include <atomic>

#include "callbacks/trace/format/file.hpp"
#include "callbacks/trace/recorder/machine.hpp"
#include "libmonitor/sys/clock.hpp"

namespace lifeline::trace {

using format::Ticks;

[[gnu::visibility("hidden")]] inline constinit bool ticks_are_cycles = false;

[[gnu::always_inline]] inline Ticks now() {
  if (ticks_are_cycles) [[likely]] {
    return read_cycles();
  }
  return sys::now();
}

// An estimate, good to about 0.1% once the recorder has started, and better as time passes.
Ticks ticks_in(uint64_t nanoseconds);

// The rest is the recorder's own.

void choose_clock();
void begin_clock();  // In each new file.

// Writes a ClockAnchor. They are due at growing intervals, so that no record lies far beyond the
// last one, even in a process that is killed.
void anchor_clock();
[[gnu::visibility("hidden")]] inline constinit std::atomic<Ticks> next_anchor{0};

}  // namespace lifeline::trace
