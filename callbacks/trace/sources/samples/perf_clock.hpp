#pragma once

#include <sys/types.h>

#include <cstdint>

namespace lifeline::trace {

// A perf event that signals a thread after each period of its CPU time. A period that
// ends in the kernel sends nothing, for that would interrupt the call. The event is kept alive by
// a mapping: it keeps no descriptor that the program could miss or close, and no child inherits it.
class PerfClock {
 public:
  // The signal's code is POLL_HUP from a clock that fires `once`, and POLL_IN from others.
  // Replaces a running clock. Stays stopped where perf events are not allowed.
  void start(pid_t thread, int signal, uint64_t period_ns, bool once);
  void stop();

  bool running() const { return mapping_ != nullptr; }

 private:
  void* mapping_ = nullptr;
};

}  // namespace lifeline::trace
