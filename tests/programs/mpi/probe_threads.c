/* Creates 10,000 threads, fifty at a time, while main polls. */
#include <pthread.h>

#include "probe_while.h"

static void* task(void* unused) {
  run_region();
  return unused;
}

static void* create_threads(void* unused) {
  for (int batch = 0; batch < 200; ++batch) {
    pthread_t threads[50];
    for (int i = 0; i < 50; ++i) pthread_create(&threads[i], NULL, task, NULL);
    for (int i = 0; i < 50; ++i) pthread_join(threads[i], NULL);
  }
  return unused;
}

int main(void) { return probe_while(create_threads); }
