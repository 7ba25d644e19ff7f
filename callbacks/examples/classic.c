// Prints how long each process and thread lived, in plain C with the classic interface.
#include <monitor.h>
#include <stdint.h>
#include <time.h>

#include "print.h"

// What an init callback returns comes back to its fini callback: here, the time of birth.
static void* now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (void*)(intptr_t)(time.tv_sec * 1000 + time.tv_nsec / 1000000);
}

static long age(void* birth) { return (intptr_t)now() - (intptr_t)birth; }

void* monitor_init_process(int* argc, char** argv, void* data) { return now(); }

void* monitor_init_thread(int number, void* data) { return now(); }

void monitor_fini_thread(void* birth) {
  print("thread %d lived %ld ms\n", monitor_get_thread_num(), age(birth));
}

void monitor_fini_process(int how, void* birth) {
  print("process %d lived %ld ms\n", getpid(), age(birth));
}
