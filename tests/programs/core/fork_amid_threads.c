// A side thread forks again and again while others start threads and change signal actions.
#include "common.h"

static int done;

static void* churn(void* argument) {
  while (!__atomic_load_n(&done, __ATOMIC_RELAXED)) {
    signal(SIGUSR1, do_nothing);
    run_thread(idle, NULL);
  }
  return NULL;
}

static void* fork_often(void* argument) {
  for (int i = 0; i < 40; ++i) {
    const pid_t child = fork();
    if (child == 0) {
      signal(SIGUSR1, SIG_DFL);
      return run_thread(idle, NULL);
    }
    EXPECT(wait_status(child) == 0);
  }
  __atomic_store_n(&done, 1, __ATOMIC_RELAXED);
  return NULL;
}

int main(void) {
  const pthread_t other = spawn_thread(churn, NULL);
  run_thread(fork_often, NULL);
  pthread_join(other, NULL);
}
