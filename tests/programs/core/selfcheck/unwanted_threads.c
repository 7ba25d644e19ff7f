// A refused or disabled thread and its descendants get no callback.
#include "../common.h"

#include <monitor/client.h>

static int refuse, asked, posted, started;

void* monitor_thread_pre_create(void) {
  ++asked;
  return refuse ? MONITOR_IGNORE_NEW_THREAD : NULL;
}
void monitor_thread_post_create(void* data) { ++posted; }
void* monitor_init_thread(int number, void* data) { return ++started, data; }

static void* unmonitored(void* has_child) {
  EXPECT(monitor_get_thread_num() == -1 && monitor_get_user_data() == NULL);
  EXPECT(monitor_adopt_thread() == -1);
  return has_child ? run_thread(unmonitored, NULL) : NULL;
}

int main(void) {
  refuse = 1;
  run_thread(unmonitored, "and a child");
  refuse = 0;
  monitor_disable_new_threads();
  run_thread(unmonitored, "and a child");
  monitor_enable_new_threads();
  EXPECT(asked == 1 && posted == 0 && started == 0);
  run_thread(idle, NULL);
  EXPECT(asked == 2 && posted == 1 && started == 1);
  PRINT("ok\n");
}
