// A perf event's timer is stopped and started at each context switch, which costs about half as
// much as a sample. That made a task pool take 2.4 times as long, so such a thread does without
// one.
#pragma once

#include <sys/resource.h>

#include <cstdint>

#include "libmonitor/sys/syscall.hpp"

namespace lifeline::trace {

class SwitchRate {
 public:
  // Call it on the thread at each tick, with the sampling periods since the last one.
  bool is_too_high(double periods) {
    rusage usage{};
    sys::call(SYS_getrusage, RUSAGE_THREAD, &usage);
    const long switches = usage.ru_nvcsw + usage.ru_nivcsw;
    if (switches_ >= 0 && periods > 0) {
      in_period_ += (static_cast<double>(switches - switches_) / periods - in_period_) / 4;
    }
    switches_ = switches;
    too_high_ = in_period_ > (too_high_ ? most_in_period / 2 : most_in_period);
    return too_high_;
  }

 private:
  static constexpr double most_in_period = 4;

  long switches_ = -1;
  double in_period_ = 0;
  bool too_high_ = false;
};

}  // namespace lifeline::trace
