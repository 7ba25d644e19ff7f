#include "callbacks/trace/causal/delays.hpp"

#include <algorithm>

#include "libmonitor/sys/futex.hpp"

namespace lifeline::causal {
namespace {

constexpr int64_t spin_ns = 150'000;
constexpr int64_t most_excess_ns = 2'000'000;

// Others may go on saving as fast as this thread pays.
constexpr int most_rounds = 16;

constinit std::atomic<int> pauses_allowed{0};

// Returns the time spent spinning.
int64_t pause_until(int64_t& time, int64_t end) {
  for (; end - time > spin_ns; time = sys::now()) {
    if (pauses_allowed == 0) return 0;
    sys::futex_wait(pauses_allowed, 1, end - time - spin_ns);
  }
  const int64_t spin_begin = time;
  while (time < end) time = sys::now();
  return time - spin_begin;
}

}  // namespace

int64_t Pauser::pay(int64_t most_ns) {
  own_level = std::max(own_level, levels.forgiven.load());
  int64_t spun_ns = 0;
  const int64_t begin = sys::now();
  int64_t time = begin;
  for (int round = 0; round < most_rounds && most_ns > 0 && owes(); ++round) {
    const int64_t debt = std::min(levels.highest - own_level, most_ns);
    const int64_t end = time + debt - excess_ns_;
    spun_ns += pause_until(time, end);
    excess_ns_ = std::clamp<int64_t>(time - end, 0, most_excess_ns);
    own_level += debt;
    most_ns -= debt;
  }
  paused_ns_ += time - begin;
  return spun_ns;
}

void allow_pauses(bool allowed) {
  levels.forgiven = levels.highest.load();
  if (pauses_allowed.exchange(allowed) != 0) sys::futex_wake(pauses_allowed);
}

}  // namespace lifeline::causal
