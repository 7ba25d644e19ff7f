/* Polls in vain, works, and polls with success, many times. Prints the nanoseconds of polling. */
#include <unistd.h>

#include "expect.h"

int main(void) {
  begin(MPI_THREAD_SINGLE);
  int found;
  MPI_Request request;
  MPI_Isend(outbox, 1, MPI_BYTE, 0, 1, MPI_COMM_WORLD, &request);
  MPI_Probe(0, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  double polling = 0;
  for (int round = 0; round < 20; ++round) {
    polling -= MPI_Wtime();
    for (int i = 0; i < 300; ++i) MPI_Iprobe(0, 2, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
    polling += MPI_Wtime();
    usleep(5000);
    polling -= MPI_Wtime();
    MPI_Iprobe(0, 1, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
    polling += MPI_Wtime();
    REQUIRE(found);
  }
  printf("%.0f\n", polling * 1e9);
  MPI_Recv(outbox + 1, 1, MPI_BYTE, 0, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  return end();
}
