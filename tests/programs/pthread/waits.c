/* Main blocks once in each kind of call, and prints bounds for how long. */
#include <stdlib.h>

#include "objects.h"
#include "stopwatch.h"

static struct stopwatch watch;
static atomic_int ready;
static pthread_t partner;

static void hold(void) {
  ready = 1;
  keep_waiting(&watch);
}

#define PARTNER(name, ...)          \
  static void* name(void* result) { \
    __VA_ARGS__;                    \
    return result;                  \
  }
PARTNER(holds_mutex, pthread_mutex_lock(&mutex), hold(), pthread_mutex_unlock(&mutex))
PARTNER(writes, pthread_rwlock_wrlock(&rwlock), hold(), pthread_rwlock_unlock(&rwlock))
PARTNER(reads, pthread_rwlock_rdlock(&rwlock), hold(), pthread_rwlock_unlock(&rwlock))
PARTNER(holds_spin, pthread_spin_lock(&spin), hold(), pthread_spin_unlock(&spin))
PARTNER(holds_mtx, mtx_lock(&mtx), hold(), mtx_unlock(&mtx))
PARTNER(signals, hold(), pthread_cond_signal(&condition))
PARTNER(signals_cnd, hold(), cnd_signal(&cnd))
PARTNER(posts, hold(), sem_post(&semaphore))
PARTNER(ends, hold())

static void start(void* (*routine)(void*)) {
  watch = (struct stopwatch){0};
  ready = 0;
  pthread_create(&partner, NULL, routine, NULL);
  while (!ready) usleep(100);
  about_to_wait(&watch);
}

static void finish(const char* name, int result) {
  done_waiting(&watch);
  if (result != 0) abort();
  while (strstr(name, "join") == NULL && pthread_tryjoin_np(partner, NULL) != 0) usleep(100);
  print_bounds(name, &watch);
}

#define WAIT(routine, call, ...) (start(routine), finish(#call, call(__VA_ARGS__)))

int main(void) {
  init_objects();
  WAIT(holds_mutex, pthread_mutex_lock, &mutex), pthread_mutex_unlock(&mutex);
  WAIT(holds_mutex, pthread_mutex_timedlock, &mutex, &never), pthread_mutex_unlock(&mutex);
  WAIT(holds_mutex, pthread_mutex_clocklock, &mutex, CLOCK_MONOTONIC, &never);
  WAIT(signals, pthread_cond_wait, &condition, &mutex);
  WAIT(signals, pthread_cond_timedwait, &condition, &mutex, &never);
  WAIT(signals, pthread_cond_clockwait, &condition, &mutex, CLOCK_MONOTONIC, &never);

  WAIT(writes, pthread_rwlock_rdlock, &rwlock), pthread_rwlock_unlock(&rwlock);
  WAIT(writes, pthread_rwlock_timedrdlock, &rwlock, &never), pthread_rwlock_unlock(&rwlock);
  WAIT(writes, pthread_rwlock_clockrdlock, &rwlock, CLOCK_MONOTONIC, &never);
  pthread_rwlock_unlock(&rwlock);
  WAIT(reads, pthread_rwlock_wrlock, &rwlock), pthread_rwlock_unlock(&rwlock);
  WAIT(reads, pthread_rwlock_timedwrlock, &rwlock, &never), pthread_rwlock_unlock(&rwlock);
  WAIT(reads, pthread_rwlock_clockwrlock, &rwlock, CLOCK_MONOTONIC, &never);
  WAIT(holds_spin, pthread_spin_lock, &spin);

  WAIT(holds_mtx, mtx_lock, &mtx), mtx_unlock(&mtx);
  WAIT(holds_mtx, mtx_timedlock, &mtx, &never);
  WAIT(signals_cnd, cnd_wait, &cnd, &mtx);
  WAIT(signals_cnd, cnd_timedwait, &cnd, &mtx, &never);

  WAIT(posts, sem_wait, &semaphore);
  WAIT(posts, sem_timedwait, &semaphore, &never);
  WAIT(posts, sem_clockwait, &semaphore, CLOCK_MONOTONIC, &never);

  WAIT(ends, pthread_join, partner, NULL);
  WAIT(ends, pthread_timedjoin_np, partner, NULL, &never);
  WAIT(ends, pthread_clockjoin_np, partner, NULL, CLOCK_MONOTONIC, &never);
  WAIT(ends, thrd_join, partner, NULL);
}
