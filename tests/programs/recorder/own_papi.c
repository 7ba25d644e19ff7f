/* Counts with PAPI itself, prints the count and shuts PAPI down, all between regions. */
#include <papi.h>

#include "pages.h"

static void* work(void* unused) {
  touch_pages("after", 1000);
  return unused;
}

int main(void) {
  int set = PAPI_NULL;
  long long count = 0;
  CHECK(PAPI_library_init(PAPI_VER_CURRENT) == PAPI_VER_CURRENT);
  CHECK(PAPI_create_eventset(&set) == PAPI_OK);
  CHECK(PAPI_add_named_event(set, "perf::PAGE-FAULTS") == PAPI_OK);
  CHECK(PAPI_start(set) == PAPI_OK);
  touch_pages("during", 3000);
  CHECK(PAPI_stop(set, &count) == PAPI_OK);
  PAPI_shutdown();
  work(NULL);
  pthread_join(start_thread(work, NULL), NULL);
  printf("%lld\n", count);
}
