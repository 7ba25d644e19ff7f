/* Constructs that end in unusual ways. Prints results that must not depend on tracing. */
#include <omp.h>
#include <stdio.h>

static long sum;

static void add(long value) {
#pragma omp atomic
  sum += value;
}

static long fibonacci(int n) {
  long a = 0, b = 0;
  if (n < 2) return n;
#pragma omp task shared(a) untied
  a = fibonacci(n - 1);
#pragma omp task shared(b) untied
  b = fibonacci(n - 2);
#pragma omp taskwait
  return a + b;
}

static void cancelled(void) {
#pragma omp parallel num_threads(3)
  {
#pragma omp for schedule(monotonic : dynamic)
    for (int i = 0; i < 100; ++i) {
#pragma omp cancel for
    }
    add(1);
  }
#pragma omp parallel num_threads(3)
  {
#pragma omp cancel parallel if (omp_get_thread_num() == 1)
#pragma omp barrier
  }
}

static void mixed(unsigned long long count) {
  int value = 0, cells[20] = {1};
#pragma omp parallel num_threads(3) firstprivate(value)
  {
#pragma omp single copyprivate(value)
    value = (int)fibonacci(12);
#pragma omp sections
    {
      add(value);
#pragma omp section
#pragma omp parallel for schedule(runtime)
      for (unsigned long long i = 0; i < count; ++i) add(1);
    }
#pragma omp for ordered(1) schedule(dynamic)
    for (int i = 1; i < 20; ++i) {
#pragma omp ordered depend(sink : i - 1)
      cells[i] = cells[i - 1] + i;
#pragma omp ordered depend(source)
    }
#pragma omp single
#pragma omp taskloop grainsize(1)
    for (int i = 0; i < 1000; ++i) add(1);
  }
  add(cells[19]);
}

int main(int argc, char** argv) {
  cancelled();
  mixed(argv != NULL ? 10 * argc : 0);
#pragma omp teams num_teams(2)
#pragma omp distribute parallel for
  for (int i = 0; i < 10; ++i) add(i);
  printf("%ld\n", sum);
}
