#pragma once

#include <stdio.h>
#include <sys/resource.h>
#include <time.h>

#include "../samples/work.h"

enum { burn_us = 100000, least_pause_us = 25000 };

static inline long clock_us(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return time.tv_sec * 1000000 + time.tv_nsec / 1000;
}

static inline long sleeps(void) {
  struct rusage usage;
  getrusage(RUSAGE_THREAD, &usage);
  return usage.ru_nvcsw;
}

static inline void print_whether_paused(void (*act)(void)) {
  const long begin = clock_us(CLOCK_MONOTONIC), slept = sleeps();
  act();
  const int paused = sleeps() > slept && clock_us(CLOCK_MONOTONIC) - begin >= least_pause_us;
  puts(paused ? "paused" : "went on");
}

/* Uses CPU time, however busy the machine is. A macro, so that all of it is on the caller's line.
 */
#define BURN_US(microseconds)                                         \
  for (long end = clock_us(CLOCK_THREAD_CPUTIME_ID) + (microseconds); \
       clock_us(CLOCK_THREAD_CPUTIME_ID) < end;)                      \
    for (int turn = 0; turn < 60000; ++turn) __asm__ volatile("")

/* Is sure to be sampled by either clock. On a busy machine, a thread that keeps reading its exact
 * CPU time is taken off the processor between ticks, and may meet none. */
static __attribute__((noinline, unused)) void burn(void) {
  const long exact_end = clock_us(CLOCK_THREAD_CPUTIME_ID) + burn_us;
  spin_ms(burn_us / 1000);
  BURN_US(exact_end - clock_us(CLOCK_THREAD_CPUTIME_ID));
}
