/* Thread 1 of two waits once in each way, and the program prints bounds for how long. */
#include <omp.h>

#include "../pthread/stopwatch.h"

static struct stopwatch at_barrier, at_critical, at_lock, at_taskwait, at_end;
static omp_lock_t lock;
static atomic_int step;

static void await_step(int wanted) {
  while (step < wanted) usleep(100);
}

static void waiter(void) {
  await_step(1);
  about_to_wait(&at_critical);
#pragma omp critical
  done_waiting(&at_critical);

  about_to_wait(&at_lock);
  omp_set_lock(&lock);
  done_waiting(&at_lock);

#pragma omp task
  {
    step = 2;
    keep_waiting(&at_taskwait);
  }
  await_step(2);
  about_to_wait(&at_taskwait);
#pragma omp taskwait
  done_waiting(&at_taskwait);
}

static void holder(void) {
  omp_set_lock(&lock);
#pragma omp critical
  {
    step = 1;
    keep_waiting(&at_critical);
  }
  keep_waiting(&at_lock);
  omp_unset_lock(&lock);
}

/* With an argument, the one wait is at the end of a region. */
int main(int argc, char** argv) {
  if (argc > 1 && argv[1] != NULL) {
#pragma omp parallel num_threads(2)
    omp_get_thread_num() == 0 ? keep_waiting(&at_end) : about_to_wait(&at_end);
    done_waiting(&at_end);
    /* This time is idle, and no part of the worker's end barrier. */
    usleep(100000);
    print_bounds("omp end barrier", &at_end);
    return 0;
  }

  omp_init_lock(&lock);
  /* Thread 0 runs the task, from inside the end barrier. */
#pragma omp parallel num_threads(2)
  omp_get_thread_num() == 0 ? holder() : waiter();

#pragma omp parallel num_threads(2)
  {
    omp_get_thread_num() == 0 ? keep_waiting(&at_barrier) : about_to_wait(&at_barrier);
#pragma omp barrier
    if (omp_get_thread_num() == 1) done_waiting(&at_barrier);
  }

  print_bounds("omp critical wait", &at_critical);
  print_bounds("omp lock", &at_lock);
  print_bounds("omp taskwait", &at_taskwait);
  print_bounds("omp barrier", &at_barrier);
}
