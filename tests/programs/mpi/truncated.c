/* Two messages that are too long for their buffers, then one that fits. */
#include "expect.h"

int main(void) {
  begin(MPI_THREAD_SINGLE);
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
  if (rank == 0) {
    for (int bytes = 10; bytes <= 30; bytes += 10) send_bytes(0, bytes);
  } else {
    MPI_Request request;
    REQUIRE(MPI_Recv(inbox, 4, MPI_BYTE, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE) != MPI_SUCCESS);
    MPI_Irecv(inbox, 4, MPI_BYTE, 0, 0, MPI_COMM_WORLD, &request);
    REQUIRE(MPI_Wait(&request, MPI_STATUS_IGNORE) != MPI_SUCCESS);
    receive_bytes(0, 30);
  }
  return end();
}
