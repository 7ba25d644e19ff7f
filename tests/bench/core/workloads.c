// workloads NAME COUNT: the work that the core's benchmarks time. Prints the seconds that it took.
#include "tests/programs/core/common.h"

#include <spawn.h>
#include <sys/mman.h>

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void* block(void* started) {
  static sem_t never;
  sem_post(started);
  for (;;) sem_wait(&never);
}

static void block_threads(long count) {
  static sem_t started;
  sem_init(&started, 0, 0);
  for (long i = 0; i < count; ++i) spawn_thread(block, &started);
  for (long i = 0; i < count; ++i) await(&started);
}

static void start_programs(long count, char* path) {
  for (long i = 0; i < count; ++i) {
    pid_t child = 0;
    EXPECT(posix_spawn(&child, path, NULL, NULL, (char*[]){path, NULL}, environ) == 0);
    EXPECT(wait_status(child) == 0);
  }
}

static void call_system(long count) {
  for (long i = 0; i < count; ++i) EXPECT(system("true") == 0);
}

static void block_signals(long count) {
  sigset_t all, before;
  sigfillset(&all);
  for (long i = 0; i < count; ++i) {
    pthread_sigmask(SIG_BLOCK, &all, &before);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
  }
}

int main(int argc, char** argv) {
  const char* name = argv[1];
  const long count = atol(argv[2]);
  if (is(name, "system")) {
    const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE;
    EXPECT(mmap(NULL, 1 << 30, PROT_READ | PROT_WRITE, flags, -1, 0) != MAP_FAILED);
  }
  const double began = now();
  if (is(name, "programs")) start_programs(count, argv[3]);
  if (is(name, "blocked")) block_threads(count);
  if (is(name, "system")) call_system(count);
  if (is(name, "masks")) block_signals(count);
  for (long i = 0; is(name, "threads") && i < count; ++i) run_thread(idle, NULL);
  PRINT("%f\n", now() - began);
}
