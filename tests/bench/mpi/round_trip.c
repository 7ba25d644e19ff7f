/* Two ranks pass 8 bytes back and forth. Prints the seconds that a tool adds to a million round
 * trips. The bare time changes severalfold with where the ranks happen to run, so short batches
 * alternate with batches that go round the tool, straight to the library. */
#include <dlfcn.h>
#include <mpi.h>
#include <stdio.h>

enum { batches = 20, trips = 5000 };

static int rank;

static double batch(__typeof__(MPI_Send)* send, __typeof__(MPI_Recv)* receive) {
  double ball = 0;
  const double start = MPI_Wtime();
  for (int trip = 0; trip < trips; ++trip) {
    if (rank == 0) send(&ball, 1, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD);
    receive(&ball, 1, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (rank == 1) send(&ball, 1, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD);
  }
  return MPI_Wtime() - start;
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  Dl_info found;
  dladdr((void*)PMPI_Get_version, &found);
  void* library = dlopen(found.dli_fname, RTLD_NOW);
  void* bare_send = dlsym(library, "PMPI_Send");
  void* bare_receive = dlsym(library, "PMPI_Recv");

  batch(MPI_Send, MPI_Recv);
  double added = 0;
  for (int i = 0; i < batches; ++i) {
    added += batch(MPI_Send, MPI_Recv);
    added -= batch(bare_send, bare_receive);
  }
  if (rank == 0) printf("seconds %f\n", added * 1e6 / (batches * trips));
  return MPI_Finalize();
}
