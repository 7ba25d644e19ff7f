/* Every way to send, between two ranks. Messages on one channel differ in size. */
#include "expect.h"

#define WORLD MPI_COMM_WORLD

static void blocking_and_not(void) {
  enum { modes = 4 };
  const char* names[] = {"Send", "Ssend", "Bsend", "Rsend", "Isend", "Issend", "Ibsend", "Irsend"};
  __typeof__(MPI_Send)* blocking[] = {MPI_Send, MPI_Ssend, MPI_Bsend, MPI_Rsend};
  __typeof__(MPI_Isend)* starting[] = {MPI_Isend, MPI_Issend, MPI_Ibsend, MPI_Irsend};
  MPI_Request requests[2 * modes];
  for (int i = 0; rank == 1 && i < 2 * modes; ++i) {
    requests[i] = post_receive(i, 0, 1);
    received("Waitall", 0, 1, 4L * i);
  }
  barrier();
  for (int i = 0; rank == 0 && i < 2 * modes; ++i) {
    requests[i] = MPI_REQUEST_NULL;
    if (i < modes) blocking[i](outbox, i, MPI_INT, 1, 1, WORLD);
    if (i >= modes) starting[i - modes](outbox, i, MPI_INT, 1, 1, WORLD, &requests[i]);
    sent(names[i], 1, 1, 4L * i);
  }
  MPI_Status statuses[2 * modes];
  MPI_Waitall(2 * modes, requests, statuses);
}

static void persistent(void) {
  __typeof__(MPI_Isend)* makers[] = {MPI_Send_init, MPI_Ssend_init, MPI_Bsend_init};
  MPI_Request requests[3];
  MPI_Status statuses[3];
  for (int i = 0; i < 3; ++i) {
    if (rank == 0) makers[i](outbox, 10 + i, MPI_BYTE, 1, 2, WORLD, &requests[i]);
    if (rank == 1) MPI_Recv_init(inbox[i], 99, MPI_BYTE, MPI_ANY_SOURCE, 2, WORLD, &requests[i]);
  }
  for (int round = 0; round < 4; ++round) {
    if (round % 2 == 0) MPI_Startall(3, requests);
    for (int i = 0; i < 3; ++i) {
      if (round % 2 == 1) MPI_Start(&requests[i]);
      if (rank == 0) sent(round % 2 == 0 ? "Startall" : "Start", 1, 2, 10 + i);
      if (rank == 1) received("Waitall", 0, 2, 10 + i);
    }
    MPI_Waitall(3, requests, statuses);
    MPI_Waitall(3, requests, statuses); /* Not active, so nothing completes. */
  }
  for (int i = 0; i < 3; ++i) MPI_Request_free(&requests[i]);
}

static void both_ways(void) {
  const int other = 1 - rank;
  MPI_Sendrecv(outbox, 1 + rank, MPI_DOUBLE, other, 3, inbox, 9, MPI_DOUBLE, MPI_ANY_SOURCE,
               MPI_ANY_TAG, WORLD, MPI_STATUS_IGNORE);
  sent("Sendrecv", other, 3, 8L * (1 + rank));
  received("Sendrecv", other, 3, 8L * (1 + other));
  MPI_Sendrecv_replace(inbox, 5, MPI_INT, other, 4 + rank, other, 4 + other, WORLD,
                       MPI_STATUS_IGNORE);
  sent("Sendrecv_replace", other, 4 + rank, 20);
  received("Sendrecv_replace", other, 4 + other, 20);
}

static void to_nobody(void) {
  MPI_Request request = post_receive(0, MPI_PROC_NULL, 0);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Send(outbox, 1, MPI_INT, MPI_PROC_NULL, 0, WORLD);
  MPI_Recv(inbox, 1, MPI_INT, MPI_PROC_NULL, 0, WORLD, MPI_STATUS_IGNORE);
}

static void with_a_type_that_is_freed_early(void) {
  MPI_Datatype every_other;
  MPI_Type_vector(3, 1, 2, MPI_DOUBLE, &every_other);
  MPI_Type_commit(&every_other);
  MPI_Request request;
  if (rank == 0) MPI_Isend(outbox, 2, every_other, 1, 6, WORLD, &request);
  if (rank == 1) MPI_Irecv(inbox, 5, every_other, 0, 6, WORLD, &request);
  MPI_Type_free(&every_other);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  (rank == 0 ? sent : received)(rank == 0 ? "Isend" : "Wait", 1 - rank, 6, 48);
}

static void with_mpi_4(void) {
#if MPI_VERSION >= 4
  if (rank == 0) MPI_Send_c(outbox, 7, MPI_INT, 1, 7, WORLD);
  if (rank == 1) MPI_Recv_c(inbox, 9, MPI_INT, 0, 7, WORLD, MPI_STATUS_IGNORE);
  (rank == 0 ? sent : received)(rank == 0 ? "Send_c" : "Recv_c", 1 - rank, 7, 28);

  MPI_Request request;
  MPI_Isendrecv(outbox, 3, MPI_INT, 1 - rank, 8, inbox, 3, MPI_INT, 1 - rank, 8, WORLD, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  sent("Isendrecv", 1 - rank, 8, 12);
  received("Wait", 1 - rank, 8, 12);
#endif
}

int main(void) {
  begin(MPI_THREAD_SINGLE);
  static char attached[1 << 16];
  MPI_Buffer_attach(attached, sizeof attached);
  blocking_and_not();
  persistent();
  both_ways();
  to_nobody();
  with_a_type_that_is_freed_early();
  with_mpi_4();
  return end();
}
