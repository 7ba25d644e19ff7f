#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "callbacks/trace/format/file.hpp"

namespace lifeline::reader {

// Nanoseconds: a duration, or a moment counted from the start of the run.
using Time = int64_t;

// Beyond any time in a run, and small enough to add to another.
inline constexpr Time never = Time{1} << 61;

// Turns one process's ticks into the run's time in two steps. Its anchors give the *aligned* time,
// which is as good as the host's wall clock. A shift that never falls gives the *corrected* time,
// in which no message arrives before it was sent.
class Clock {
 public:
  struct Anchor {
    format::Ticks ticks;
    uint64_t monotonic_ns;
    uint64_t realtime_ns;
  };

  // For a series of conversions whose ticks mostly rise.
  class Cursor {
   public:
    explicit Cursor(const Clock& clock) : clock_(&clock) {}

    [[gnu::always_inline]] Time at(format::Ticks ticks) {
      if (ticks - first_ >= span_) [[unlikely]]
        enter_segment(ticks);
      const Time aligned = base_ + scale(ticks - first_, rate_);
      if (aligned >= next_step_) [[unlikely]]
        enter_step(aligned);
      return aligned + shift_;
    }

   private:
    void enter_segment(format::Ticks ticks);
    void enter_step(Time aligned);

    const Clock* clock_;
    format::Ticks first_ = 0, span_ = 0;
    uint64_t rate_ = 0;
    Time base_ = 0, shift_ = 0, next_step_ = 0;
  };

  // Aligned time counts from `origin_ns` on the wall clock.
  explicit Clock(std::vector<Anchor> anchors = {}, uint64_t origin_ns = 0);

  Time at(format::Ticks ticks) const { return Cursor(*this).at(ticks); }
  Time duration(format::Ticks ticks) const { return scale(ticks, mean_rate_); }

  Time shift_at(Time aligned) const { return std::prev(shifts_.upper_bound(aligned))->second; }
  Time corrected(Time aligned) const { return aligned + shift_at(aligned); }

  void shift_all(Time amount);
  // Makes the shift at least `shift` from `aligned` on.
  void raise_shift(Time aligned, Time shift);

 private:
  struct Segment {
    format::Ticks first;
    Time time;
    uint64_t rate;
  };

  static constexpr unsigned rate_bits = 40;  // A rate is nanoseconds a tick in fixed point.

  // The mask keeps a damaged time far from overflow.
  static Time scale(format::Ticks ticks, uint64_t rate) {
    return static_cast<Time>(static_cast<__uint128_t>(ticks) * rate >> rate_bits) &
           (never / 16 - 1);
  }

  std::vector<Segment> segments_;
  uint64_t mean_rate_ = uint64_t{1} << rate_bits;
  std::map<Time, Time> shifts_{{INT64_MIN, 0}};
};

}  // namespace lifeline::reader
