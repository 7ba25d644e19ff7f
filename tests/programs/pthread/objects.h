/* One of each thing that a thread can wait for. */
#pragma once

#include <pthread.h>
#include <semaphore.h>
#include <threads.h>
#include <time.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_rwlock_t rwlock = PTHREAD_RWLOCK_INITIALIZER;
static pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
static pthread_spinlock_t spin;
static pthread_barrier_t barrier;
static sem_t semaphore;
static mtx_t mtx;
static cnd_t cnd;

static const struct timespec never = {.tv_sec = 1L << 33};

static inline void init_objects(void) {
  pthread_mutex_init(&mutex, NULL);
  pthread_rwlock_init(&rwlock, NULL);
  pthread_cond_init(&condition, NULL);
  pthread_spin_init(&spin, PTHREAD_PROCESS_PRIVATE);
  pthread_barrier_init(&barrier, NULL, 2);
  sem_init(&semaphore, 0, 0);
  mtx_init(&mtx, mtx_timed);
  cnd_init(&cnd);
}
