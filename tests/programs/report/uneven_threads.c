// One OpenMP thread of two has 40% of the other's work, so 30% of their time is lost.

#include <omp.h>
#include <stdio.h>

#include "planted.h"

int main(void) {
  double worked[2] = {0, 0};
  const double begin = seconds();
  for (int i = 0; i < 5; ++i) {
#pragma omp parallel num_threads(2)
    worked[omp_get_thread_num()] += work(omp_get_thread_num() == 0 ? 200 : 80);
  }
  printf("%f\n", 100 * (worked[0] - worked[1]) / (2 * (seconds() - begin)));
}
