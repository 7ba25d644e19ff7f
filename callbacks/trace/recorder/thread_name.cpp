// A thread's name is read as it ends, which is too late for a live report and never if it is
// killed.

#include <pthread.h>
#include <monitor/interpose.hpp>

#include "callbacks/trace/format/records/lifecycle.hpp"
#include "callbacks/trace/recorder/events.hpp"

MONITOR_INTERPOSE(int, pthread_setname_np, (pthread_t thread, const char* name)) {
  const int error = MONITOR_REAL(pthread_setname_np)(thread, name);
  if (error == 0 && thread == pthread_self())
    lifeline::trace::emit(lifeline::format::ThreadName{name});
  return error;
}
