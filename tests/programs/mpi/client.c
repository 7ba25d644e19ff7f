/* A classic client that logs the MPI callbacks of each process to the file log.PID. */
#include <monitor.h>
#include <stdio.h>
#include <unistd.h>

static pid_t started;

static void note(const char* event, int detail) {
  char name[32];
  snprintf(name, sizeof name, "log.%d", getpid());
  FILE* log = fopen(name, "a");
  fprintf(log, "%s %d %d/%d\n", event, detail, monitor_mpi_comm_rank(), monitor_mpi_comm_size());
  fclose(log);
}

void monitor_mpi_pre_init(void) {
  started = getpid();
  note("pre_init", 0);
}

void monitor_init_mpi(int* argc, char*** argv) {
  note("init", argc != NULL && argv != NULL && (*argv)[0] != NULL ? *argc : -1);
  monitor_set_size_rank(99, 98);
}

void monitor_fini_mpi(void) { note("fini", 0); }

void monitor_mpi_post_fini(void) { note("post_fini", 0); }

void monitor_fini_process(int how, void* data) {
  (void)data;
  if (started == getpid()) note("fini_process", how);
}
