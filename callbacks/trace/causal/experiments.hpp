// Decides what is sped up when, and records the outcome.
//
// There is no thread for this. Samples notice that an experiment has lasted long enough, and the
// next visit to a point ends it, so that it holds a whole number of visits. Experiments are short
// and come in series on one location, between two at 0%, so that a drift in the program's or the
// machine's speed cancels. Until a point is reached, the experiment is the whole run.
#pragma once

#include <atomic>

#include "callbacks/trace/causal/location.hpp"
#include "callbacks/trace/causal/points.hpp"

namespace lifeline::causal {

// What every thread reads, and which seldom changes.
struct alignas(64) Current {
  std::atomic<uint64_t> series{0};
  std::atomic<uint64_t> location{0};  // Its id, or 0.
  std::atomic<unsigned> speedup_percent{0};

  // A visit to this point moves on; or to any point, once that one is overdue.
  std::atomic<const Point*> awaited{nullptr};
  std::atomic<bool> any_point_will_do{false};
};
[[gnu::visibility("hidden")]] inline constinit Current current;

void configure_experiments();
void begin_experiments();
void end_experiments();

// For each sample. `selected` is the current location, if the sample is in it.
void count_sample(uint64_t weight_ns, const Location* selected);
// Enters a location in the draw for the next series. The lowest rank wins, and chance breaks ties.
void nominate(Location& location, uint32_t rank);
// No series begins before this is known.
void set_sampling_period(uint64_t period_ns);

// After a visit. `level` is the visitor's.
inline bool is_awaited(const Point& point) {
  return current.awaited.load(std::memory_order_relaxed) == &point ||
         current.any_point_will_do.load(std::memory_order_relaxed);
}
void move_on(const Point& point, int64_t level);

}  // namespace lifeline::causal
