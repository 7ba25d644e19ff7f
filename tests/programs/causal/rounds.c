/* `rounds COUNT [SCALE]`: one thread spends two thirds of each round in `heavy` and the rest in
 * `light`. Only `heavy` is inside the request. Rounds vary, so that no clock falls into step. */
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

static long third_us;

static __attribute__((noinline)) void heavy(void) { BURN_US(2 * third_us); /* heavy line */ }

static inline __attribute__((always_inline)) void light(void) { BURN_US(third_us); }

int main(int argc, char** argv) {
  for (long left = argc > 1 ? strtol(argv[1], NULL, 10) : 0; left > 0; --left) {
    third_us = (argc > 2 ? strtol(argv[2], NULL, 10) : 1) * (400 + left * left * 131 % 601);
    MONITOR_LATENCY_BEGIN("request");
    heavy();
    MONITOR_LATENCY_END("request");
    light();
    MONITOR_PROGRESS("round");
  }
  puts(wait(NULL) < 0 && errno == ECHILD ? "no child" : "a child");
  return 0;
}
