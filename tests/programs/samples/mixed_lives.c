/* Many brief threads, and now and then one that outlives them. Prints each function's CPU time. */
#include <pthread.h>

#include "work.h"

static int64_t times[3];

DISTINCT void brief(void) { spin(20000); }
DISTINCT void early(void) { spin(1500000); }
DISTINCT void late(void) { spin(3000000); }

static void* live(void* is_long) {
  if (is_long == NULL) {
    MEASURE(times[0], brief());
  } else {
    MEASURE(times[1], early());
    MEASURE(times[2], late());
  }
  return NULL;
}

int main(void) {
  for (int i = 0; i < 30000; ++i) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, live, i % 50 == 49 ? times : NULL) != 0) return 1;
    pthread_join(thread, NULL);
  }
  print_time("brief", times[0]);
  print_time("early", times[1]);
  print_time("late", times[2]);
  return 0;
}
