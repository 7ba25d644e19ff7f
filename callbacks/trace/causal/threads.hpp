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
  unsigned stretch_percent = 0;  // The speedup as this stretch began.
  int64_t spun_ns = 0;           // In the previous sample's handler.
  int64_t cpu_at_sample_ns = 0;
  Pauser pauser;
  Stretches stretches;
};

// Null on a thread that is not monitored, which is neither sampled nor paused.
[[gnu::visibility("hidden")]] inline constinit thread_local Thread* own_thread = nullptr;

// The thread has spent, or is about to spend, this long in the current location. Less than 0 takes
// back part of a claim.
inline void claim(int64_t location_ns, unsigned speedup_percent) {
  if (const int64_t saving = location_ns * speedup_percent / 100; saving != 0) save(saving);
}

// Counts visits, and moves the experiments on if they were waiting for one.
void reach(Point& point, trace::Point what, uint64_t count);

bool is_causal_run();

}  // namespace lifeline::causal
