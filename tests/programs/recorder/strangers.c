/* Records on threads that libc starts by itself, and after a thread's routine has returned. */
#include <semaphore.h>
#include <signal.h>
#include <time.h>

#include "support.h"

static sem_t done;
static pthread_key_t key;

static void on_timer(union sigval unused) {
  (void)unused;
  REGIONS("timer", 100)
  sem_post(&done);
}

/* Comes back in each round of destructors. */
static void destroy(void* round) {
  REGIONS("destructor", 1000)
  if ((long)round < 4) pthread_setspecific(key, (char*)round + 1);
}

static void* work(void* unused) {
  pthread_setspecific(key, (void*)1);
  return unused;
}

int main(void) {
  sem_init(&done, 0, 0);
  pthread_key_create(&key, destroy);
  struct sigevent event = {.sigev_notify = SIGEV_THREAD, .sigev_notify_function = on_timer};
  timer_t timer;
  CHECK(timer_create(CLOCK_MONOTONIC, &event, &timer) == 0);
  for (int i = 0; i < 20; ++i) {
    const pthread_t thread = start_thread(work, NULL);
    timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = 1}, NULL);
    sem_wait(&done);
    pthread_join(thread, NULL);
  }
}
