#pragma once

#include <time.h>

static inline long clock_us(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return time.tv_sec * 1000000 + time.tv_nsec / 1000;
}

/* Uses CPU time, however busy the machine is. A macro, so that all of it is on the caller's line.
 */
#define BURN_US(microseconds)                                         \
  for (long end = clock_us(CLOCK_THREAD_CPUTIME_ID) + (microseconds); \
       clock_us(CLOCK_THREAD_CPUTIME_ID) < end;)                      \
    for (int turn = 0; turn < 60000; ++turn) __asm__ volatile("")
