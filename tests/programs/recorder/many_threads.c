/* many_threads ROUNDS LIVE: so many rounds of so many threads that are alive together, each with
 * one region. Prints how many descriptors are open at the end. */
#include <fcntl.h>

#include "support.h"

static pthread_barrier_t together;

static void* work(void* unused) {
  MONITOR_TRACE_SCOPE("work");
  pthread_barrier_wait(&together);
  return unused;
}

int main(int argc, char** argv) {
  CHECK(argc == 3);
  const int live = atoi(argv[2]);
  pthread_t* const threads = calloc(live, sizeof *threads);
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, PTHREAD_STACK_MIN);
  pthread_barrier_init(&together, NULL, live);
  for (int round = atoi(argv[1]); round > 0; --round) {
    for (int i = 0; i < live; ++i) CHECK(pthread_create(&threads[i], &small, work, NULL) == 0);
    for (int i = 0; i < live; ++i) pthread_join(threads[i], NULL);
  }
  int open = 0;
  for (int descriptor = 0; descriptor < 4096; ++descriptor) open += fcntl(descriptor, F_GETFD) >= 0;
  printf("%d\n", open);
  free(threads);
}
