/* Linked with pthread/listener.cpp: prints what the blocking hooks hear of a region's leader. */
#include <omp.h>

#include "../pthread/stopwatch.h"

void print_heard(const char* label);

static struct stopwatch watch;

int main(void) {
  omp_get_max_threads(); /* libomp starts here, with calls of its own. */
  print_heard(NULL);
#pragma omp parallel num_threads(2)
  {
    const int leading = omp_get_thread_num() == 0;
    if (leading) print_heard("start");
    leading ? about_to_wait(&watch) : until_stuck(&watch);
#pragma omp barrier
    if (leading) print_heard("barrier");
    leading ? about_to_wait(&watch) : until_stuck(&watch);
  }
  print_heard("end");
}
