// A classic client that prints the callbacks that it gets.
#include <monitor.h>
#include <stdio.h>
#include <unistd.h>

void* monitor_init_process(int* argc, char** argv, void* data) {
  (void)argc;
  (void)argv;
  dprintf(STDOUT_FILENO, "init_process\n");
  return data;
}

void* monitor_init_thread(int number, void* data) {
  dprintf(STDOUT_FILENO, "init_thread %d\n", number);
  return data;
}

void monitor_fini_process(int how, void* data) {
  (void)data;
  dprintf(STDOUT_FILENO, "fini_process %d\n", how);
}
