#pragma once

#include <stdio.h>
#include <sys/resource.h>
#include <time.h>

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

/* A macro, so that all of it is on the caller's line. */
#define BURN_UNTIL(clock, time_us)                   \
  for (long end = (time_us); clock_us(clock) < end;) \
    for (int turn = 0; turn < 60000; ++turn) __asm__ volatile("")

/* Uses CPU time, however busy the machine is. */
#define BURN_US(microseconds) \
  BURN_UNTIL(CLOCK_THREAD_CPUTIME_ID, clock_us(CLOCK_THREAD_CPUTIME_ID) + (microseconds))

/* Is sure to be sampled by either clock. On a busy machine, a thread that keeps reading its exact
 * CPU time is taken off the processor between ticks, and may meet none. */
static __attribute__((noinline, unused)) void burn(void) {
  const clockid_t ticked = -4; /* The thread's time as the kernel's ticks count it. */
  const long exact_end = clock_us(CLOCK_THREAD_CPUTIME_ID) + burn_us;
  BURN_UNTIL(ticked, clock_us(ticked) + burn_us);
  BURN_UNTIL(CLOCK_THREAD_CPUTIME_ID, exact_end);
}
