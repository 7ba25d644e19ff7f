// Serves programs that were annotated with Coz's coz.h. They add to counters without telling us, so
// those are read at each sample and each synchronisation.
#pragma once

#include <atomic>

namespace lifeline::causal {

struct CozCounter;
[[gnu::visibility("hidden")]] inline constinit std::atomic<CozCounter*> coz_counters{nullptr};

void read_coz_counters();

inline void poll_coz_counters() {
  if (coz_counters.load(std::memory_order_relaxed) != nullptr) read_coz_counters();
}

}  // namespace lifeline::causal
