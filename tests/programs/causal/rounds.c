/* `rounds COUNT`: one thread spends two thirds of each round in `heavy` and the rest in `light`.
 * Only `heavy` is inside the request. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "burn.h"

#if defined(NO_POINTS)
#define MONITOR_PROGRESS(name)
#define MONITOR_LATENCY_BEGIN(name)
#define MONITOR_LATENCY_END(name)
#elif defined(WITH_COZ)
#include <coz.h>
#define MONITOR_PROGRESS COZ_PROGRESS_NAMED
#define MONITOR_LATENCY_BEGIN COZ_BEGIN
#define MONITOR_LATENCY_END COZ_END
#else
#include <monitor/trace.h>
#endif

static __attribute__((noinline)) void heavy(void) { BURN_US(1400); /* heavy line */ }

static inline __attribute__((always_inline)) void light(void) { BURN_US(700); }

int main(int argc, char** argv) {
  for (long left = argc > 1 ? strtol(argv[1], NULL, 10) : 0; left > 0; --left) {
    MONITOR_LATENCY_BEGIN("request");
    heavy();
    MONITOR_LATENCY_END("request");
    light();
    MONITOR_PROGRESS("round");
  }
  puts(wait(NULL) < 0 && errno == ECHILD ? "no child" : "a child");
  return 0;
}
