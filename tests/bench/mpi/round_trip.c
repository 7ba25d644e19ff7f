/* Two ranks pass 8 bytes back and forth. Prints the seconds that a million round trips take. */
#include <mpi.h>
#include <stdio.h>

enum { warm_up = 10000, trips = 250000 };

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  int rank;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  double start = 0;
  double ball = 0;
  for (int trip = -warm_up; trip < trips; ++trip) {
    if (trip == 0) start = MPI_Wtime();
    if (rank == 0) MPI_Send(&ball, 1, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD);
    MPI_Recv(&ball, 1, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (rank == 1) MPI_Send(&ball, 1, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD);
  }
  if (rank == 0) printf("seconds %f\n", (MPI_Wtime() - start) * 1e6 / trips);
  return MPI_Finalize();
}
