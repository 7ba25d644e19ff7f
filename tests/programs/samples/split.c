// split THREADS ROUNDS STEPS: three functions that take 60, 30 and 10% of the time, on main or on
// that many threads in sequence. Prints the CPU time of each.
#include <pthread.h>
#include <stdlib.h>

#include "work.h"

static long rounds, steps;
static int64_t times[3];

DISTINCT void sixty(void) { spin(6 * steps); }
DISTINCT void thirty(void) { spin(3 * steps); }
DISTINCT void ten(void) { spin(steps); }

DISTINCT void* work(void* unused) {
  for (long round = 0; round < rounds; ++round) {
    MEASURE(times[0], sixty());
    MEASURE(times[1], thirty());
    MEASURE(times[2], ten());
  }
  return unused;
}

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  const long threads = atol(argv[1]);
  rounds = atol(argv[2]);
  steps = atol(argv[3]);
  if (threads == 0) work(NULL);
  for (long i = 0; i < threads; ++i) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, work, NULL) != 0) return 1;
    pthread_join(thread, NULL);
  }
  print_time("sixty", times[0]);
  print_time("thirty", times[1]);
  print_time("ten", times[2]);
}
