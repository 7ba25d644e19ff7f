// A program can poll fifty million times a second. Failed polls are therefore only counted, until
// the thread's next record of any kind, or until a second has passed.
//
// Reading the clock costs more than such a poll. Where many follow each other closely, most go
// untimed, and those that are timed stand for them.
#pragma once

#include "callbacks/trace/recorder/events.hpp"
#include "callbacks/trace/sources/mpi/handlers.hpp"
#include "callbacks/trace/sources/mpi/thread.hpp"

namespace lifeline::trace::mpi {

// A loop may use several polling functions in turn, so each has its own tally.
struct PollRun {
  static constexpr size_t kinds = 9;  // The table's polls, which are consecutive rows.

  struct Tally {
    RegionId region;
    uint64_t untimed;
    uint64_t timed;
    Ticks ticks;
    uint64_t samples;  // Those of the timed polls that came in a streak.
    Ticks sample_ticks;
  };

  Tally tallies[kinds];
  Ticks first_begin;
  Ticks last_begin;  // Of the last poll that was timed.
  Ticks last_end;
  unsigned granted;  // How many may go untimed after that one.
  uint64_t streak;   // Polls that have followed each other closely, up to that one.
  Ticks streak_begin;
  Ticks dense_period;
  Ticks idle_gap;
  Ticks deadline;
};

// For a poll that has just failed. `begin` is 0 if it was not read.
void count_timed_poll(size_t kind, RegionId region, Ticks begin);
void end_failed_polls();

// When a poll that was not timed, and has just succeeded, is taken to have begun.
Ticks estimate_begin();

inline void set_counting(bool counting) {
  std::atomic_signal_fence(std::memory_order_seq_cst);
  thread.counting = counting;
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

// False if the run has ended during the poll, or has not seen its kind.
[[gnu::always_inline]] inline bool count_untimed_poll(size_t kind) {
  set_counting(true);
  PollRun* const run = thread.polls;
  const bool counts = run != nullptr && thread.untimed_left != 0 && run->tallies[kind].samples != 0;
  if (counts) [[likely]] {
    --thread.untimed_left;
    ++run->tallies[kind].untimed;
  }
  set_counting(false);
  return counts;
}

// Whether a poll that returned `result` has found nothing.
[[gnu::always_inline]] inline bool came_up_empty(const Call& call, int result) {
  return result == 0 && *call.pointer<int>(call.has(Arg::flag) ? Arg::flag : Arg::completed) == 0;
}

// Runs a poll. Unless it comes up empty it is a region, in which `describe(result)` runs.
template <class Describe>
[[gnu::always_inline]] inline int poll(const Call& call, Describe describe) {
  const size_t kind = call.number() % PollRun::kinds;
  const bool timed =
      thread.untimed_left == 0 || recording_until.load(std::memory_order_relaxed) == 0;
  const Ticks begin = timed ? now() : 0;
  const int result = call.run();
  if (came_up_empty(call, result)) [[likely]] {
    if (timed || !count_untimed_poll(kind)) count_timed_poll(kind, call.region, begin);
  } else {
    enter_at(call.region, timed ? begin : estimate_begin());
    describe(result);
    leave_at(call.region, now());
  }
  return result;
}

[[gnu::always_inline]] inline int on::probe(Call& call) {
  return poll(call, [](int) {});
}

}  // namespace lifeline::trace::mpi
