#include "probe_while.h"

#include <monitor/trace.h>
#include <mpi.h>
#include <pthread.h>
#include <stdio.h>

static long regions;

void run_region(void) {
  MONITOR_TRACE_BEGIN("task");
  __atomic_fetch_add(&regions, 1, __ATOMIC_RELAXED);
  MONITOR_TRACE_END("task");
}

int probe_while(void* (*work)(void*)) {
  int provided;
  MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
  pthread_t worker;
  pthread_create(&worker, NULL, work, NULL);
  long probes = 0;
  do {
    for (int i = 0; i < 100; ++i, ++probes) {
      int found;
      MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
    }
  } while (pthread_tryjoin_np(worker, NULL) != 0);
  printf("%ld %ld\n", probes, regions);
  return MPI_Finalize();
}
