/* Prints the least and the most nanoseconds that its one region can have taken, then is killed. */
#include <signal.h>
#include <time.h>

#include "support.h"

static long long now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000000000LL + time.tv_nsec;
}

int main(void) {
  const long long outer_begin = now();
  MONITOR_TRACE_BEGIN("sleep");
  const long long inner_begin = now();
  usleep(300000);
  const long long inner_end = now();
  MONITOR_TRACE_END("sleep");
  dprintf(1, "%lld %lld\n", inner_end - inner_begin, now() - outer_begin);
  raise(SIGKILL);
}
