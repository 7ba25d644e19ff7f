// A library starts its threads again in a pthread_atfork child handler, as thread pools do.
#include "common.h"

static void restart_pool(void) {
  run_thread(idle, NULL);
  spawn_and_await(pause_for_ever);
}

int main(void) {
  pthread_atfork(NULL, NULL, restart_pool);
  const pid_t child = fork();
  if (child == 0) exit(3);
  PRINT("%d\n", wait_status(child));
}
