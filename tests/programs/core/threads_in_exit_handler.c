// After the shootdown an exit handler still joins an old thread and runs a new one.
#include "common.h"

static sem_t stop;
static pthread_t worker;

static void* work(void* started) {
  sem_post(started);
  EXPECT(sem_wait(&stop) == 0);
  return "joined";
}

static void exit_handler(void) {
  void* result = NULL;
  sem_post(&stop);
  pthread_join(worker, &result);
  PRINT("%s, %s\n", (char*)result, (char*)run_thread(idle, "ran"));
}

int main(void) {
  sem_init(&stop, 0, 0);
  worker = spawn_and_await(work);
  atexit(exit_handler);
}
