// Callbacks create and join threads.
#include "../common.h"

#include <monitor.h>

static int helpers, started, finished;

static void run_helper(void) {
  EXPECT(run_thread(idle, &helpers) == &helpers);
  __atomic_add_fetch(&helpers, 1, __ATOMIC_RELAXED);
}

void* monitor_init_process(int* argc, char** argv, void* data) {
  monitor_disable_new_threads();
  run_helper();
  monitor_enable_new_threads();
  EXPECT(helpers == 1 && started == 0);
  // This one is monitored: a helper for each of its four callbacks, and itself.
  run_helper();
  EXPECT(helpers == 6 && started == 1 && finished == 1);
  return data;
}

void* monitor_thread_pre_create(void) { return run_helper(), NULL; }
void monitor_thread_post_create(void* data) { run_helper(); }
void* monitor_init_thread(int number, void* data) { return ++started, run_helper(), data; }
void monitor_fini_thread(void* data) { ++finished, run_helper(); }

void monitor_fini_process(int how, void* data) {
  run_helper();
  EXPECT(helpers == 7 && started == 1);
  PRINT("ok\n");
}

int main(void) {}
