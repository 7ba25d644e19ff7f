// A fatal signal from outside lets the callback that it arrives in finish first.
#include "../common.h"

#include <monitor/client.h>

static int initialised, finished;

void* monitor_init_thread(int number, void* data) {
  raise(SIGTERM);
  initialised = 1;
  return data;
}

void monitor_fini_thread(void* data) {
  finished = initialised && monitor_get_thread_num() == 1 &&
             monitor_get_thread_end() == MONITOR_THREAD_ENDED_PROCESS;
}

void monitor_fini_process(int how, void* data) {
  struct monitor_exit_info info;
  EXPECT(monitor_get_exit_info(&info) == 0 && info.code == SIGTERM);
  EXPECT(finished && how == MONITOR_EXIT_SIGNAL);
  PRINT("ok\n");
  monitor_real_exit(0);
}

int main(void) {
  run_thread(idle, NULL);
  return 1;
}
