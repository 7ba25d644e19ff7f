/* A thread waits for a mutex for good, and the process is killed. */
#include <signal.h>

#include "stopwatch.h"

static pthread_mutex_t never_released = PTHREAD_MUTEX_INITIALIZER;
static struct stopwatch watch;

static void* victim(void* result) {
  about_to_wait(&watch);
  pthread_mutex_lock(&never_released);
  return result;
}

int main(void) {
  pthread_t thread;
  pthread_mutex_lock(&never_released);
  pthread_create(&thread, NULL, victim, NULL);
  until_stuck(&watch);
  raise(SIGKILL);
}
