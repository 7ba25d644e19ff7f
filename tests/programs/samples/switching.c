/* Naps very often, and prints whether it has a perf event. Then it computes, and prints whether it
 * has one again or was preempted too often for that. */
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "work.h"

static int has_perf_event(void) {
  FILE* const maps = fopen("/proc/self/maps", "r");
  int found = 0;
  for (char line[512]; fgets(line, sizeof line, maps) != NULL;) {
    found |= strstr(line, "perf_event") != NULL;
  }
  fclose(maps);
  return found;
}

static long preemptions(void) {
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_nivcsw + usage.ru_nvcsw;
}

DISTINCT void naps(void) { FOR_CPU_MS(28) usleep(20); }

int main(void) {
  naps();
  printf("%d ", has_perf_event());
  spin_ms(200);
  const long before = preemptions();
  spin_ms(200);
  const int has_one = has_perf_event();
  printf("%d\n", has_one || preemptions() - before > 20);
  return 0;
}
