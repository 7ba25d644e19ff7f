// Threads end in every way, with the results that they would have without the core.
#include "common.h"

#include <threads.h>

static void* leave(void* result) { pthread_exit(result); }
static int c11_return(void* argument) { return -7; }
static int c11_leave(void* argument) { thrd_exit(8); }

static void* wait_for_cancel(void* argument) {
  for (;;) sleep(100);
}

static void run_c11(thrd_start_t routine) {
  thrd_t thread;
  int result = 0;
  EXPECT(thrd_create(&thread, routine, NULL) == thrd_success);
  thrd_join(thread, &result);
  PRINT("%d\n", result);
}

int main(void) {
  PRINT("%s %s\n", (char*)run_thread(idle, "returned"), (char*)run_thread(leave, "left"));
  run_c11(c11_return);
  run_c11(c11_leave);
  // The cancellation often arrives before or during init_thread.
  for (int i = 0; i < 50; ++i) {
    void* result = NULL;
    const pthread_t thread = spawn_thread(wait_for_cancel, NULL);
    pthread_cancel(thread);
    pthread_join(thread, &result);
    EXPECT(result == PTHREAD_CANCELED);
  }
  pthread_attr_t huge;
  pthread_t never;
  pthread_attr_init(&huge);
  pthread_attr_setstacksize(&huge, 1UL << 60);
  PRINT("%d\n", pthread_create(&never, &huge, idle, NULL));
}
