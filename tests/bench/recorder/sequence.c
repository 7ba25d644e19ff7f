/* sequence N: N empty threads, one after another. */
#include <pthread.h>
#include <stdlib.h>

static void* nothing(void* unused) { return unused; }

int main(int argc, char** argv) {
  for (int i = argc > 1 ? atoi(argv[1]) : 0; i > 0; --i) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, nothing, NULL) != 0) return 1;
    pthread_join(thread, NULL);
  }
}
