/* Rank 0 sleeps before it answers rank 1, which prints how many nanoseconds it has waited. */
#include <unistd.h>

#include "expect.h"

int main(void) {
  begin(MPI_THREAD_SINGLE);
  if (rank == 0) {
    receive_bytes(1, 0);
    usleep(100000);
    send_bytes(0, 8);
  } else {
    const double start = MPI_Wtime();
    MPI_Sendrecv(NULL, 0, MPI_BYTE, 0, 1, inbox, 8, MPI_BYTE, 0, 0, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
    sent("Sendrecv", 0, 1, 0);
    received("Sendrecv", 0, 0, 8);
    printf("%.0f\n", (MPI_Wtime() - start) * 1e9);
  }
  return end();
}
