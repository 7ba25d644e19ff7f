// Records as fast as it can for a while, says "ready" early on, and then waits inside a region.

#include <monitor/trace.h>
#include <stdio.h>
#include <unistd.h>

int main(void) {
  for (int i = 0; i < 3000000; ++i) {
    MONITOR_TRACE_BEGIN("tick");
    MONITOR_TRACE_END("tick");
    if (i == 1000) puts("ready"), fflush(stdout);
    if (i % 10000 == 0) usleep(1000);
  }
  MONITOR_TRACE_BEGIN("stuck");
  puts("stuck"), fflush(stdout);
  pause();
}
