/* Prints what the calls return in the cases where a try differs from the call that it precedes. */
#include <errno.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

#include "objects.h"

static const struct timespec past = {.tv_sec = 1};
static const struct timespec malformed = {.tv_nsec = -1};

static void show(const char* call, int result) {
  printf("%s = %d, errno %d\n", call, result, errno);
}
#define SHOW(call) (errno = 77, show(#call, call))

static void* run(void* (*routine)(void*)) {
  pthread_t thread;
  void* result = NULL;
  pthread_create(&thread, NULL, routine, NULL);
  pthread_join(thread, &result);
  return result;
}

static void make_mutex(int type, int robustness, int protocol) {
  pthread_mutexattr_t attributes;
  pthread_mutexattr_init(&attributes);
  pthread_mutexattr_settype(&attributes, type);
  pthread_mutexattr_setrobust(&attributes, robustness);
  pthread_mutexattr_setprotocol(&attributes, protocol);
  if (pthread_mutex_init(&mutex, &attributes) != 0) pthread_mutex_init(&mutex, NULL);
}

static void* dies_holding(void* result) {
  pthread_mutex_lock(&mutex);
  return result;
}

static void locked_twice(int type, int robustness) {
  make_mutex(type, robustness, PTHREAD_PRIO_NONE);
  SHOW(pthread_mutex_lock(&mutex));
  SHOW(pthread_mutex_timedlock(&mutex, &past));
  if (type != PTHREAD_MUTEX_NORMAL) SHOW(pthread_mutex_lock(&mutex));
  for (int i = 0; i < (type == PTHREAD_MUTEX_NORMAL ? 1 : 4); ++i) {
    SHOW(pthread_mutex_unlock(&mutex));
  }
}

static void owner_dies(int protocol) {
  make_mutex(PTHREAD_MUTEX_NORMAL, PTHREAD_MUTEX_ROBUST, protocol);
  if (pthread_mutex_unlock(&mutex) == 0) return; /* No robust mutexes here. */
  run(dies_holding);
  SHOW(pthread_mutex_lock(&mutex));
  SHOW(pthread_mutex_consistent(&mutex));
  SHOW(pthread_mutex_unlock(&mutex));
  run(dies_holding);
  SHOW(pthread_mutex_lock(&mutex));
  SHOW(pthread_mutex_unlock(&mutex));
  for (int i = 0; i < 3; ++i) SHOW(pthread_mutex_lock(&mutex));
}

static void bad_deadlines(void) {
  init_objects();
  SHOW(pthread_mutex_clocklock(&mutex, CLOCK_THREAD_CPUTIME_ID, &never));
  SHOW(pthread_mutex_timedlock(&mutex, &malformed));
  SHOW(pthread_mutex_timedlock(&mutex, &malformed));
  SHOW(pthread_cond_timedwait(&condition, &mutex, &past));
  SHOW(pthread_rwlock_timedrdlock(&rwlock, &malformed));
  SHOW(pthread_rwlock_clockwrlock(&rwlock, CLOCK_THREAD_CPUTIME_ID, &never));
  SHOW(pthread_rwlock_wrlock(&rwlock));
  SHOW(pthread_rwlock_rdlock(&rwlock));
  SHOW(sem_timedwait(&semaphore, &past));
  SHOW(sem_post(&semaphore));
  SHOW(sem_timedwait(&semaphore, &malformed));
  SHOW(sem_wait(&semaphore));
  SHOW(mtx_lock(&mtx));
  SHOW(mtx_timedlock(&mtx, &past));
  SHOW(pthread_join(pthread_self(), NULL));
}

static void* cancelled_before_free_semaphore(void* result) {
  sem_post(&semaphore);
  pthread_cancel(pthread_self());
  sem_wait(&semaphore);
  return result;
}

static int returns_minus_five(void* unused) { return unused == NULL ? -5 : 0; }

int main(void) {
  const int types[] = {PTHREAD_MUTEX_NORMAL, PTHREAD_MUTEX_RECURSIVE, PTHREAD_MUTEX_ERRORCHECK};
  for (int i = 0; i < 3; ++i) {
    locked_twice(types[i], PTHREAD_MUTEX_STALLED);
    locked_twice(types[i], PTHREAD_MUTEX_ROBUST);
  }
  owner_dies(PTHREAD_PRIO_NONE);
  owner_dies(PTHREAD_PRIO_INHERIT);
  bad_deadlines();
  SHOW(run(cancelled_before_free_semaphore) == PTHREAD_CANCELED);
  SHOW(sem_trywait(&semaphore));

  thrd_t thread;
  int result = 0;
  thrd_create(&thread, returns_minus_five, NULL);
  usleep(20000);
  SHOW(thrd_join(thread, &result));
  SHOW(result);
}
