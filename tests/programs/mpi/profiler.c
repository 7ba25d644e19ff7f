/* A tool on the profiling interface, as a library or as part of a program. */
#include <mpi.h>
#include <stdio.h>

static int sends;

int MPI_Init_thread(int* argc, char*** argv, int required, int* provided) {
  return PMPI_Init_thread(argc, argv, required, provided);
}

int MPI_Send(const void* buffer, int count, MPI_Datatype type, int peer, int tag, MPI_Comm comm) {
  ++sends;
  return PMPI_Send(buffer, count, type, peer, tag, comm);
}

int MPI_Finalize(void) {
  printf("the profiler saw %d sends\n", sends);
  return PMPI_Finalize();
}
