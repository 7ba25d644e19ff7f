/* Takes and releases a free mutex, as often as the argument says. */
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

static void* rest(void* result) {
  pause();
  return result;
}

int main(int argc, char** argv) {
  /* With one thread, glibc would leave out the atomic instructions. */
  pthread_t thread;
  pthread_create(&thread, NULL, rest, NULL);
  static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  for (long left = argc > 1 ? atol(argv[1]) : 0; left > 0; --left) {
    pthread_mutex_lock(&mutex);
    pthread_mutex_unlock(&mutex);
  }
  pthread_cancel(thread);
  return pthread_join(thread, NULL);
}
