// What each thread does for the experiments, as it synchronises and as it reaches points.
#pragma once

#include "callbacks/trace/causal/delays.hpp"
#include "callbacks/trace/causal/experiments.hpp"
#include "callbacks/trace/causal/stretches.hpp"
#include "callbacks/trace/sources/regions/progress.hpp"

namespace lifeline::causal {

struct alignas(64) Thread {
  std::atomic<Thread*> next_free{nullptr};
  unsigned lane = 0;
  std::atomic<bool> at_point{false};  // A sample then leaves this thread's state alone.
  bool in_own_wait = false;           // One that the program announced through coz.h.
  uint64_t blocking_call = 0;
  // What was claimed as this stretch began, if that saved any time.
  int64_t claimed_ns = 0, saved_ns = 0, claimed_at = 0;
  int64_t spun_ns = 0;  // In the previous sample's handler.
  int64_t cpu_at_sample_ns = 0;
  Pauser pauser;
  Stretches stretches;
};

// Null on a thread that is not monitored, which is neither sampled nor paused.
[[gnu::visibility("hidden")]] inline constinit thread_local Thread* own_thread = nullptr;

// The thread has spent, or is about to spend, this long in the current location. Returns the
// saving.
inline int64_t claim(int64_t location_ns) {
  const int64_t saving =
      location_ns * current.speedup_percent.load(std::memory_order_relaxed) / 100;
  if (saving != 0) save(saving);
  return saving;
}

// Counts visits, and moves the experiments on if they were waiting for one.
void reach(Point& point, trace::Point what, uint64_t count);

bool is_causal_run();

}  // namespace lifeline::causal
