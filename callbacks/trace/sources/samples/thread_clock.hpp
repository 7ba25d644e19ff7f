#pragma once

#include <csignal>
#include <cstdint>

#include "callbacks/trace/sources/samples/perf_clock.hpp"
#include "callbacks/trace/sources/samples/switch_rate.hpp"

namespace lifeline::trace {

// Decides when one thread is sampled, and how much CPU time each sample stands for.
//
// A perf event samples user time. A CPU timer fires on each of the kernel's ticks, and its signal
// arrives as the thread leaves the kernel, so it charges a tick there to the call or page fault
// that was running. Without a perf event the timer samples user time as well. Both start at a
// random phase: however short a thread, its weights are expected to add up to its CPU time.
class ThreadClock {
 public:
  // Call it once, before any clock starts. Returns the signal that they will send.
  static int choose_signal();
  static bool sent(const siginfo_t& signal);

  // Call these three on the thread, with the signal blocked. False if no clock could be had.
  bool start(uint64_t period_ns, bool try_perf);
  // 0 if no sample is due.
  uint64_t weigh(const siginfo_t& signal);
  // Returns the CPU time since the start.
  uint64_t stop();

  bool uses_perf() const { return stage_ != Stage::timer_only; }

 private:
  struct TickTimes {
    int64_t user, total;
    static TickTimes read();
  };

  // Who samples user time.
  enum class Stage {
    timer_only,
    young,  // A perf event that fires once, if it is due within `youth_ns_`; after that the timer.
    perf,
    resting,  // The timer, while the thread switches often.
  };

  void start_first_sample();
  void start_perf_periods();
  uint64_t weigh_tick();
  // Moves between the stages. Returns how much of a tick in user time the perf event stands for.
  int64_t follow_tick(int64_t tick_ns);
  uint64_t cpu_since_start_ns() const;

  PerfClock perf_;
  Stage stage_ = Stage::timer_only;
  uint64_t youth_ns_ = 0;
  SwitchRate switch_rate_;
  int timer_ = -1;
  pid_t owner_ = 0;
  uint64_t period_ns_ = 0;
  uint64_t credit_ns_ = 0;  // The timer's way into its current period.
  TickTimes at_last_tick_{};
  int64_t cpu_at_start_ns_ = 0;
};

}  // namespace lifeline::trace
