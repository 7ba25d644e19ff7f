// The shootdown waits for block_shootdown to be lifted, and for a fini_thread however slow.
#include "../common.h"

#include <monitor/client.h>

static sem_t exiting;
static volatile int unblocking, finished;

void monitor_begin_process_exit(int how) { sem_post(&exiting); }

void monitor_fini_thread(void* data) {
  EXPECT(unblocking && monitor_get_thread_end() == MONITOR_THREAD_SHOT_DOWN);
  usleep(1200000);
  finished = 1;
}

void monitor_fini_process(int how, void* data) {
  struct monitor_exit_info info;
  EXPECT(finished && monitor_get_exit_info(&info) == 0 && info.how == how && info.code == 0);
  PRINT("ok\n");
}

static void* hold_out(void* started) {
  EXPECT(monitor_block_shootdown() == 0);
  sem_post(started);
  await(&exiting);
  usleep(30000);
  unblocking = 1;
  monitor_unblock_shootdown();
  for (;;) pause();
}

int main(void) {
  sem_init(&exiting, 0, 0);
  spawn_and_await(hold_out);
}
