/* The ranks pause at different messages of one channel, and of more channels than are tallied at
 * once. */
#include "expect.h"

static void pass_unrecorded(int tag, int bytes) {
  if (rank == 0) MPI_Send(outbox, bytes, MPI_BYTE, 1, tag, MPI_COMM_WORLD);
  if (rank == 1) MPI_Recv(inbox, bytes, MPI_BYTE, 0, tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

int main(void) {
  begin(MPI_THREAD_SINGLE);
  enum { tags = 1100 };
  for (int round = 0; round < 5; ++round) {
    const int recording = round == 0 || round > 1 + rank;
    MPI_Pcontrol(recording);
    for (int tag = 0; tag < tags; ++tag) {
      (!recording ? pass_unrecorded : rank == 0 ? send_bytes : receive_bytes)(tag, round);
    }
  }
  return end();
}
