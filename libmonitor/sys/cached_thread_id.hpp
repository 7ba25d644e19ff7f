#pragma once

#include <pthread.h>

#include "libmonitor/sys/syscall.hpp"

namespace lifeline::sys {

// libc has the id at hand, and gives it away inside the id of the thread's CPU clock. Only for a
// thread that libc started.
inline pid_t cached_thread_id() {
  clockid_t clock = 0;
  return pthread_getcpuclockid(pthread_self(), &clock) == 0 ? ~(clock >> 3) : thread_id();
}

}  // namespace lifeline::sys
