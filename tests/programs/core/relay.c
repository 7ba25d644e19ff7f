// Each thread starts the next and ends, main too. Prints how many bytes of the heap that took.
#include "common.h"

#include <malloc.h>

enum { warm_up = 100, legs = 5000 };
static long before;

static void* run_leg(void* number) {
  const long leg = (long)number;
  if (leg == warm_up) before = mallinfo().uordblks;
  if (leg == legs) {
    PRINT("%ld\n", mallinfo().uordblks - before);
    return NULL;
  }
  pthread_detach(spawn_thread(run_leg, (void*)(leg + 1)));
  return NULL;
}

int main(void) {
  mallopt(M_ARENA_MAX, 1);
  run_leg(NULL);
  pthread_exit(NULL);
}
