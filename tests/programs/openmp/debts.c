/* To be run with `burn` virtually taking no time. Thread 1 waits for it at a barrier, and prints
 * whether it then has to pause. */
#include <omp.h>

#include "../causal/burn.h"
#include "../pthread/stopwatch.h"

static struct stopwatch at_barrier;
static omp_lock_t lock;

static void take_lock(void) { omp_set_lock(&lock); }

int main(void) {
  omp_init_lock(&lock);
  BURN_US(20000); /* The first sample has the code mapped. */
#pragma omp parallel num_threads(2)
  {
    if (omp_get_thread_num() == 0) {
      until_stuck(&at_barrier);
      burn();
    } else {
      about_to_wait(&at_barrier);
    }
#pragma omp barrier
    if (omp_get_thread_num() == 1) print_whether_paused(take_lock);
  }
  return 0;
}
