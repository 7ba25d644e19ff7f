// Each thread starts the next and ends, main too. Prints how many bytes of the heap that took.
#include "common.h"

#include <malloc.h>

enum { warm_up = 100, legs = 1000 };
static long before;
static pthread_t last_runner;

static void* run_leg(void* number) {
  const long leg = (long)number;
  if (leg > 0) pthread_join(last_runner, NULL);
  last_runner = pthread_self();
  if (leg == warm_up) before = mallinfo().uordblks;
  if (leg == legs) {
    PRINT("%ld\n", mallinfo().uordblks - before);
    return NULL;
  }
  spawn_thread(run_leg, (void*)(leg + 1));
  return NULL;
}

int main(void) {
  mallopt(M_ARENA_MAX, 1);
  run_leg(NULL);
  pthread_exit(NULL);
}
