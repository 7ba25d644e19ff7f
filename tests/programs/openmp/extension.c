/* A library such as a Python extension. Both functions return the sum of their threads' numbers. */
#include <omp.h>

static int at_load;

int in_region(void) {
  int sum = 0;
#pragma omp parallel num_threads(4)
  {
    const int number = omp_get_thread_num();
#pragma omp critical
    sum += number;
  }
  return sum;
}

int in_constructor(void) { return at_load; }

__attribute__((constructor)) static void load(void) { at_load = in_region(); }
