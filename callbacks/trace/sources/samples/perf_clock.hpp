#pragma once

#include <sys/types.h>

#include <cstdint>

namespace lifeline::trace {

// From a clock's interrupt to our handler takes 25 µs in a virtual machine.
inline constexpr int64_t longest_delivery_ns = 50'000;

// A perf event that signals a thread after each period of its CPU time. A period that
// ends in the kernel sends nothing, for that would interrupt the call. The event is kept alive by
// a mapping: it keeps no descriptor that the program could miss or close, and no child inherits it.
class PerfClock {
 public:
  // False once the kernel has refused one.
  static bool is_allowed();

  // Call these on the thread. They replace a running clock, or leave it stopped if they fail. The
  // signal's code is POLL_IN after each period, and POLL_HUP from a clock that fires once.
  void start_periods(pid_t thread, int signal, uint64_t period_ns);
  void start_once(pid_t thread, int signal, uint64_t delay_ns);
  void stop();

  bool running() const { return mapping_ != nullptr; }

  // A clock that fires once goes on trying until a period ends in user time. Such a sample would
  // stand for time in the kernel.
  bool has_missed_first_period() const;

 private:
  void* mapping_ = nullptr;
  int64_t too_late_ns_ = 0;  // By the thread's CPU clock.
};

}  // namespace lifeline::trace
