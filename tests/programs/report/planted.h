// For programs with a planted loss. Each prints the share of its time that it really lost, since a
// busy machine adds to what was planted.
#pragma once

#include <time.h>

static inline double seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

// Sleeps, so as to need no processor of its own. Returns how long that took.
static inline double work(long milliseconds) {
  const double begin = seconds();
  nanosleep(&(struct timespec){.tv_nsec = milliseconds * 1000000}, NULL);
  return seconds() - begin;
}
