/* Four threads run each construct a known number of times. Exits 0 if all sums are right. */
#include <omp.h>

static long sum;
static omp_lock_t lock;
static omp_nest_lock_t nest_lock;

static void add(long value) {
#pragma omp atomic
  sum += value;
}

static void worksharing(void) {
#pragma omp parallel num_threads(4)
  {
#pragma omp for schedule(dynamic)
    for (int i = 0; i < 100; ++i) add(1);
#pragma omp for schedule(guided) nowait
    for (int i = 0; i < 100; ++i) add(1);
#pragma omp barrier
#pragma omp for ordered schedule(dynamic)
    for (int i = 0; i < 8; ++i) {
#pragma omp ordered
      add(1);
    }
    add(1);
  }
}

static void exclusion(void) {
#pragma omp parallel num_threads(4)
  {
#pragma omp critical
    {
#pragma omp critical(inner)
      add(1);
    }
    omp_set_lock(&lock);
    omp_unset_lock(&lock);
    omp_set_nest_lock(&nest_lock);
    omp_set_nest_lock(&nest_lock);
    omp_unset_nest_lock(&nest_lock);
    omp_unset_nest_lock(&nest_lock);
    add(1);
  }
}

static void tasks(void) {
#pragma omp parallel num_threads(4)
#pragma omp master
  {
    for (int i = 0; i < 20; ++i) {
#pragma omp task if (i % 2)
      add(i);
    }
#pragma omp taskwait
#pragma omp taskloop num_tasks(6)
    for (int i = 0; i < 60; ++i) add(i);
    add(1);
  }
}

static void nesting(void) {
#pragma omp parallel num_threads(2)
  {
#pragma omp parallel num_threads(3)
    add(1);
    add(1);
  }
}

int main(void) {
  omp_init_lock(&lock);
  omp_init_nest_lock(&nest_lock);
  omp_set_max_active_levels(2);
  for (int round = 0; round < 5; ++round) {
    worksharing();
    exclusion();
    tasks();
    nesting();
#pragma omp parallel for schedule(dynamic) num_threads(1)
    for (int i = 0; i < 10; ++i) add(1);
  }
  return sum != 5L * (212 + 8 + 1961 + 8 + 10);
}
