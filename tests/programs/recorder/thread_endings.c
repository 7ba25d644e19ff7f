/* A thread for each way to end, named after it. The first starts the second. */
#include <semaphore.h>

#include "support.h"

static sem_t named;

static void* exits(void* unused) {
  pthread_setname_np(pthread_self(), "exited");
  pthread_exit(unused);
}

static void* returns(void* unused) {
  pthread_setname_np(pthread_self(), "returned");
  pthread_join(start_thread(exits, NULL), NULL);
  return unused;
}

static void* waits(void* name) {
  pthread_setname_np(pthread_self(), name);
  sem_post(&named);
  for (;;) pause();
  return NULL;
}

int main(void) {
  sem_init(&named, 0, 0);
  pthread_join(start_thread(returns, NULL), NULL);
  const pthread_t cancelled = start_thread(waits, "cancelled");
  sem_wait(&named);
  pthread_cancel(cancelled);
  pthread_join(cancelled, NULL);
  start_thread(waits, "with_process");
  sem_wait(&named);
  return 7;
}
