// The process outlives main, and libc ends it with its last thread.
#include "common.h"

static pthread_t main_thread;

static void exit_handler(void) { log_event("exit_handler", 0); }

static void* survive(void* argument) {
  pthread_join(main_thread, NULL);
  atexit(exit_handler);
  PRINT("%s\n", (char*)run_thread(idle, "still creating threads"));
  return NULL;
}

int main(void) {
  main_thread = pthread_self();
  spawn_thread(survive, NULL);
  pthread_exit(NULL);
}
