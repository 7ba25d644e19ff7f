// Rank 0 of two has 40% of rank 1's work, so 30% of their time is lost: with the argument "barrier"
// in a barrier, and otherwise in waiting for rank 1's message.

#include <mpi.h>
#include <stdio.h>
#include <string.h>

#include "planted.h"

int main(int argc, char** argv) {
  int rank = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  const double begin = seconds();
  double worked = 0, other = 0;
  for (int i = 0; i < 5; ++i) {
    worked += work(rank == 1 ? 200 : 80);
    if (strcmp(argv[1], "barrier") == 0) {
      MPI_Barrier(MPI_COMM_WORLD);
    } else {
      MPI_Sendrecv(&worked, 1, MPI_DOUBLE, 1 - rank, 0, &other, 1, MPI_DOUBLE, 1 - rank, 0,
                   MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
  }
  MPI_Sendrecv(&worked, 1, MPI_DOUBLE, 1 - rank, 0, &other, 1, MPI_DOUBLE, 1 - rank, 0,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  if (rank == 0) printf("%f\n", 100 * (other - worked) / (2 * (seconds() - begin)));
  MPI_Finalize();
}
