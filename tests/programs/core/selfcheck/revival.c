// After an exec that fails late, each thread begins again with its old number and no data.
#include "../common.h"

#include <monitor.h>

static int generation, revived;

void* monitor_init_process(int* argc, char** argv, void* data) { return ++generation, data; }
void* monitor_thread_pre_create(void) { return &generation; }

void* monitor_init_thread(int number, void* data) {
  EXPECT((data == NULL) == (generation == 2));
  if (generation == 2) __atomic_or_fetch(&revived, 1 << number, __ATOMIC_RELAXED);
  return data;
}

int main(void) {
  spawn_and_await(pause_for_ever);
  run_thread(idle, NULL);
  spawn_and_await(pause_for_ever);
  close(open("empty", O_CREAT | O_WRONLY, 0755));
  EXPECT(execl("./empty", "empty", NULL) == -1 && errno == ENOEXEC);
  EXPECT(generation == 2 && revived == (1 << 1 | 1 << 3));
  PRINT("ok\n");
}
