/* Starts and ends MPI in the way that its argument names. It asks a split communicator first. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char** argv) {
  const char* way = argv[1];
  int provided;
  if (strcmp(way, "null") == 0) {
    MPI_Init(NULL, NULL);
  } else if (strcmp(way, "thread") == 0) {
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
  } else if (strcmp(way, "pmpi") == 0) {
    PMPI_Init(&argc, &argv);
  } else {
    MPI_Init(&argc, &argv);
  }
  MPI_Comm alone;
  int rank;
  MPI_Comm_split(MPI_COMM_SELF, 0, 0, &alone);
  MPI_Comm_rank(alone, &rank);
  if (strcmp(way, "abort") == 0) MPI_Abort(MPI_COMM_WORLD, 7);
  return strcmp(way, "pmpi") == 0 ? PMPI_Finalize() : MPI_Finalize();
}
