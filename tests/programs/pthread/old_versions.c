/* Calls the functions as a program from the first days of x86-64 does. */
#include <signal.h>

#include "stopwatch.h"

__asm__(
    ".symver pthread_cond_wait, pthread_cond_wait@GLIBC_2.2.5\n"
    ".symver pthread_cond_timedwait, pthread_cond_timedwait@GLIBC_2.2.5\n"
    ".symver pthread_cond_signal, pthread_cond_signal@GLIBC_2.2.5\n"
    ".symver pthread_cond_broadcast, pthread_cond_broadcast@GLIBC_2.2.5\n"
    ".symver pthread_kill, pthread_kill@GLIBC_2.2.5");

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static struct stopwatch watch;

/* The old functions use the first word alone. */
static union {
  pthread_cond_t condition;
  long words[6];
} old = {.words = {0, 1, 2, 3, 4, 5}};

static void* wake(void* result) {
  until_stuck(&watch);
  pthread_cond_signal(&old.condition);
  return result;
}

int main(void) {
  pthread_t thread;
  pthread_create(&thread, NULL, wake, NULL);
  pthread_mutex_lock(&mutex);
  about_to_wait(&watch);
  printf("%d\n", pthread_cond_wait(&old.condition, &mutex));
  printf("%d\n", pthread_cond_timedwait(&old.condition, &mutex, &(struct timespec){0}));
  printf("%d\n", pthread_cond_broadcast(&old.condition));
  for (int i = 1; i < 6; ++i) printf("%ld\n", old.words[i]);

  /* Only the old version fails for a thread that has ended. */
  while (pthread_kill(thread, 0) == 0) usleep(100);
}
