/* Naps very often, and then computes. After each phase, prints whether it has a perf event. */
#include <string.h>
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

DISTINCT void naps(void) { FOR_CPU_MS(28) usleep(20); }

int main(void) {
  naps();
  printf("%d ", has_perf_event());
  spin_ms(300);
  printf("%d\n", has_perf_event());
  return 0;
}
