/* Two threads emit 1,000,000 events in all. Halfway, main runs the shell command given. */
#include <errno.h>

#include "support.h"

static void* work(void* unused) {
  errno = EDOM;
  REGIONS("flood", 125000)
  CHECK(errno == EDOM);
  return unused;
}

int main(int argc, char** argv) {
  for (int half = 0; half < 2; ++half) {
    const pthread_t thread = start_thread(work, NULL);
    work(NULL);
    pthread_join(thread, NULL);
    if (half == 0 && argc > 1) CHECK(system(argv[1]) == 0);
  }
}
