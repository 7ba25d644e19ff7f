#pragma once

#include <sys/types.h>

#include <cstdint>

namespace lifeline::trace {

// A perf event that signals a thread after each period of its CPU time. A period that
// ends in the kernel sends nothing, for that would interrupt the call. The event is kept alive by
// a mapping: it keeps no descriptor that the program could miss or close, and no child inherits it.
class PerfClock {
 public:
  // False once the kernel has refused one.
  static bool is_allowed();

  // The signal's code is POLL_HUP from a clock that fires `once`, and POLL_IN from others.
  // Replaces a running clock. Stays stopped where perf events are not allowed.
  void start(pid_t thread, int signal, uint64_t period_ns, bool once);
  void stop();

  bool running() const { return mapping_ != nullptr; }

  // A clock that fires `once` goes on trying until a period ends in user time. Such a sample would
  // stand for time in the kernel.
  bool has_missed_first_period() const;

 private:
  void* mapping_ = nullptr;
  int64_t too_late_ns_ = 0;  // By the thread's CPU clock.
};

}  // namespace lifeline::trace
