// racing_exits exit|_exit|signal: several threads end the process at once, amid short-lived ones.
#include "common.h"

static pthread_barrier_t line;

static void* churn(void* started) {
  run_thread(idle, NULL);
  sem_post(started);
  for (;;) run_thread(idle, NULL);
}

static void* race(void* how) {
  pthread_barrier_wait(&line);
  if (is(how, "signal")) raise(SIGUSR2);
  _exit(11);
}

int main(int argc, char** argv) {
  spawn_and_await(churn);
  spawn_and_await(churn);
  if (is(argv[1], "exit")) return 11;
  pthread_barrier_init(&line, NULL, 6);
  for (int i = 0; i < 5; ++i) spawn_thread(race, argv[1]);
  race(argv[1]);
}
