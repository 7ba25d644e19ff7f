/* Four threads take one mutex 20,000 times each, and meet at a barrier after every thousand. */
#include <pthread.h>

static pthread_mutex_t hot = PTHREAD_MUTEX_INITIALIZER;
static pthread_barrier_t barrier;
static int total;

static void* add(void* result) {
  for (int i = 1; i <= 20000; ++i) {
    pthread_mutex_lock(&hot);
    ++total;
    pthread_mutex_unlock(&hot);
    if (i % 1000 == 0) pthread_barrier_wait(&barrier);
  }
  return result;
}

int main(void) {
  pthread_t threads[4];
  pthread_barrier_init(&barrier, NULL, 4);
  for (int i = 0; i < 4; ++i) pthread_create(&threads[i], NULL, add, NULL);
  for (int i = 0; i < 4; ++i) pthread_join(threads[i], NULL);
  return total != 80000;
}
