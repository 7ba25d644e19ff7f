// Virtual time. Code cannot be made faster, but every other thread can be paused meanwhile, which
// comes to the same once the pauses are taken off the clock.
//
// Each thread has a level: all the time that it has saved, paused for or been let off. Its virtual
// clock is the real one less its level, and it owes the difference to the highest level of all.
#pragma once

#include <atomic>
#include <cstdint>

#include "libmonitor/sys/clock.hpp"

namespace lifeline::causal {

[[gnu::visibility("hidden")]] inline constinit thread_local int64_t own_level = 0;

struct alignas(64) Levels {
  std::atomic<int64_t> highest{0};
  std::atomic<int64_t> of_waker{0};  // The highest at which a thread may have woken another.
  std::atomic<int64_t> forgiven{0};  // Nobody owes what lies below this.
};
[[gnu::visibility("hidden")]] inline constinit Levels levels;

inline void raise_to(std::atomic<int64_t>& level, int64_t value) {
  int64_t seen = level.load(std::memory_order_relaxed);
  while (seen < value && !level.compare_exchange_weak(seen, value)) continue;
}

// This thread is taken to have needed that much less time. Threads that save at the same time
// cancel each other's debts, and so need not pause.
inline void save(int64_t nanoseconds) {
  own_level += nanoseconds;
  raise_to(levels.highest, own_level);
}

inline bool owes() { return own_level < levels.highest.load(std::memory_order_relaxed); }

// The waker has paid for both of them, up to the moment of waking. What it saved after that, while
// this thread was still getting up, is owed as usual.
inline void announce_waking() { raise_to(levels.of_waker, own_level); }
inline void inherit_from_waker() {
  const int64_t level = levels.of_waker.load(std::memory_order_relaxed);
  if (level > own_level) own_level = level;
}

// Pauses one thread. A sleep ends late by tens of microseconds, which is all that some code saves,
// so the end of a pause is spent spinning.
class Pauser {
 public:
  // Until the thread owes nothing, but for about `most_ns` at most. Returns the time spent
  // spinning.
  int64_t pay(int64_t most_ns = INT64_MAX);

  // After a real wait, it no longer matters that an earlier pause was too long.
  void forget_excess() { excess_ns_ = 0; }

  int64_t paused_ns() const { return paused_ns_; }

 private:
  int64_t excess_ns_ = 0, paused_ns_ = 0;
};

// Ends all pauses and debts, now and until they are allowed again.
void allow_pauses(bool allowed);

}  // namespace lifeline::causal
