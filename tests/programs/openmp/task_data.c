/* Every way in which libgomp reads or writes a task's data, and the rarer kinds of region. Prints
 * results that must not depend on tracing. */
#include <omp.h>
#include <stdint.h>
#include <stdio.h>

static void add(long* sum, long value) {
#pragma omp atomic
  *sum += value;
}

/* An array is copied by a function of the program's, and scalars by libgomp. */
static long copies(int deferred) {
  long sum = 0;
  _Alignas(256) long array[40] = {[0] = 3, [39] = 4};
  for (int i = 0; i < 10; ++i) {
#pragma omp task firstprivate(array) shared(sum) if (deferred)
    add(&sum, array[0]++ * array[39] + i);
#pragma omp task shared(sum) if (deferred)
    add(&sum, i);
  }
#pragma omp taskloop firstprivate(array) shared(sum) grainsize(7) if (deferred)
  for (int i = 100; i > 0; i -= 3) add(&sum, i * array[39]);
#pragma omp taskloop shared(sum) num_tasks(5) nogroup if (deferred)
  for (unsigned long long i = UINT64_MAX - 50 - deferred; i < UINT64_MAX - deferred; ++i) {
    add(&sum, (long)(UINT64_MAX - i));
  }
#pragma omp taskwait
  return sum;
}

static long reductions(void) {
  long sum = 0;
#pragma omp parallel reduction(task, + : sum) num_threads(3)
  {
#pragma omp task in_reduction(+ : sum)
    sum += 1000000;
  }
#pragma omp parallel num_threads(3)
#pragma omp single
#pragma omp taskloop reduction(+ : sum) num_tasks(4)
  for (int i = 0; i < 100; ++i) sum += i;
  return sum;
}

static long detached(void) {
  long sum = 0;
  long array[40] = {[39] = 5};
  omp_event_handle_t first, second;
#pragma omp task detach(first) shared(sum) depend(out : sum)
  add(&sum, 1), omp_fulfill_event(first);
#pragma omp task detach(second) shared(sum) firstprivate(array) depend(inout : sum)
  add(&sum, array[39]), omp_fulfill_event(second);
#pragma omp taskwait
  return sum;
}

/* The first task cancels the group, and the others must be discarded. */
static long cancelled(void) {
  long sum = 0;
#pragma omp taskgroup
  for (int i = 0; i < 10; ++i) {
#pragma omp task shared(sum) depend(inout : sum)
    {
      add(&sum, 1);
#pragma omp cancel taskgroup
    }
  }
  return sum;
}

int main(void) {
  printf("%ld\n", copies(1));
#pragma omp parallel num_threads(3)
#pragma omp single
  {
    printf("%ld\n", copies(1));
    printf("%ld\n", copies(0));
    printf("%ld\n", detached());
    printf("%ld\n", cancelled());
  }
  printf("%ld\n", reductions());
}
