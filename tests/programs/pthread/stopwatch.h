/* Makes a thread wait for a known time, however busy the machine is. The waiter calls
 * `about_to_wait` and `done_waiting` around its call; the other thread calls `keep_waiting` and
 * then lets it go. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

struct stopwatch {
  atomic_int waiter;
  clockid_t waiter_clock;
  long least; /* The thread waited at least this many nanoseconds, */
  long most;  /* and at most this many. */
};

static inline long nanoseconds(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return time.tv_sec * 1000000000L + time.tv_nsec;
}

static inline int is_asleep(int tid) {
  char text[256];
  snprintf(text, sizeof text, "/proc/self/task/%d/stat", tid);
  FILE* file = fopen(text, "r");
  if (file == NULL) return 0;
  const int asleep = fgets(text, sizeof text, file) != NULL && strstr(text, ") S ") != NULL;
  fclose(file);
  return asleep;
}

static inline void about_to_wait(struct stopwatch* watch) {
  pthread_getcpuclockid(pthread_self(), &watch->waiter_clock);
  watch->most -= nanoseconds(CLOCK_MONOTONIC);
  watch->waiter = (int)syscall(SYS_gettid);
}

static inline void done_waiting(struct stopwatch* watch) {
  watch->most += nanoseconds(CLOCK_MONOTONIC);
}

/* Returns once the waiter has been asleep, or spinning, for a while. */
static inline void until_stuck(struct stopwatch* watch) {
  while (watch->waiter == 0) usleep(100);
  const long spun = nanoseconds(watch->waiter_clock) + 20000000;
  for (int naps = 0; naps < 5 && nanoseconds(watch->waiter_clock) < spun; usleep(500)) {
    naps = is_asleep(watch->waiter) ? naps + 1 : 0;
  }
  watch->waiter = 0;
}

static inline void keep_waiting(struct stopwatch* watch) {
  until_stuck(watch);
  watch->least -= nanoseconds(CLOCK_MONOTONIC);
  usleep(20000);
  watch->least += nanoseconds(CLOCK_MONOTONIC);
}

static inline void print_bounds(const char* region, const struct stopwatch* watch) {
  printf("%ld %ld %s\n", watch->least, watch->most, region);
}
