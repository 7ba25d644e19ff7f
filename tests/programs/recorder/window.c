/* Emits the real time, in milliseconds since the launch, for 0.6 s. Prints the values that were
 * emitted wholly between 200 and 400 ms, and those that may have been. */
#include <time.h>

#include "support.h"

static double since(long long launch) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  return (double)(now.tv_sec * 1000000000LL + now.tv_nsec - launch) / 1e6;
}

int main(void) {
  const char* const launched = getenv("MONITOR_TRACE_LAUNCHED");
  CHECK(launched != NULL);
  const long long launch = atoll(launched);
  int sure = 0, possible = 0;
  while (since(launch) < 600) {
    const double before = since(launch);
    MONITOR_TRACE_VALUE("time", before);
    const double after = since(launch);
    sure += before > 201 && after < 399;
    possible += after > 199 && before < 401;
    usleep(500);
  }
  printf("%d %d\n", sure, possible);
}
