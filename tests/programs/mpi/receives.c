/* Every way in which a receive can end. Rank 0 sends, and messages on one channel differ in size.
 */
#include "expect.h"

#define WORLD MPI_COMM_WORLD

enum { many = 6 };

/* Returns how many of the requests it has completed. */
static int complete_some(int way, MPI_Request* requests, MPI_Status* statuses, MPI_Status* status) {
  int done = 1;
  int which[many];
  int last = many - 1;
  while (requests[last] == MPI_REQUEST_NULL) --last;
  if (way == 0) MPI_Wait(&requests[last], status);
  if (way == 1) MPI_Waitany(many, requests, which, status);
  if (way == 2) MPI_Waitsome(many, requests, &done, which, statuses);
  if (way == 3) MPI_Waitall(many, requests, statuses);
  if (way == 4) MPI_Test(&requests[last], &done, status);
  if (way == 5) MPI_Testany(many, requests, which, &done, status);
  if (way == 6) MPI_Testsome(many, requests, &done, which, statuses);
  if (way == 7) MPI_Testall(many, requests, &done, statuses);
  return way % 4 == 3 ? done * many : done;
}

static void waits_and_tests(int ignoring) {
  const char* names[] = {"Wait", "Waitany", "Waitsome", "Waitall",
                         "Test", "Testany", "Testsome", "Testall"};
  MPI_Status room[many];
  for (int way = 0; way < 8; ++way) {
    MPI_Request requests[many];
    for (int i = 0; i < many; ++i) {
      if (rank == 0) send_bytes(1, 10 * way + i);
      if (rank == 0) continue;
      requests[i] = post_receive(i, i % 2 ? MPI_ANY_SOURCE : 0, i % 3 ? MPI_ANY_TAG : 1);
      received(names[way], 0, 1, 10 * way + i);
    }
    for (int left = many; rank == 1 && left > 0;) {
      left -= complete_some(way, requests, ignoring ? MPI_STATUSES_IGNORE : room,
                            ignoring ? MPI_STATUS_IGNORE : room);
    }
  }
}

static void matched_probes(void) {
  for (int bytes = 1; rank == 0 && bytes <= 3; ++bytes) send_bytes(2, bytes);
  if (rank == 0) return;
  MPI_Message first;
  MPI_Message second;
  MPI_Request request;
  MPI_Status status;
  MPI_Probe(0, 2, WORLD, &status);
  MPI_Mprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &first, &status);
  REQUIRE(status.MPI_TAG == 2);
  received("Mprobe", 0, 2, 1);
  for (int found = 0; !found;) MPI_Improbe(0, 2, WORLD, &found, &second, MPI_STATUS_IGNORE);
  received("Improbe", 0, 2, 2);
  receive_bytes(2, 3);
  MPI_Imrecv(inbox, 9, MPI_BYTE, &second, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Mrecv(inbox, 9, MPI_BYTE, &first, MPI_STATUS_IGNORE);
}

static void cancelled(void) {
  if (rank == 1) {
    MPI_Request request = post_receive(0, 0, 3);
    MPI_Cancel(&request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
  }
  barrier();
  (rank == 0 ? send_bytes : receive_bytes)(3, 5);
}

static void cancelled_too_late(void) {
  if (rank == 0) return send_bytes(4, 6);
  MPI_Request request = post_receive(0, 0, 4);
  for (int done = 0; !done;) MPI_Request_get_status(request, &done, MPI_STATUS_IGNORE);
  MPI_Cancel(&request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  received("Wait", 0, 4, 6);
}

static void freed(void) {
  if (rank == 1) {
    MPI_Request request = post_receive(1, 0, 5);
    MPI_Request_free(&request);
  }
  barrier();
  if (rank == 0) send_bytes(5, 7);
  (rank == 0 ? send_bytes : receive_bytes)(5, 8);
}

static void refused(void) {
  MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
  REQUIRE(MPI_Send(outbox, 1, MPI_INT, 99, 0, WORLD) != MPI_SUCCESS);
  REQUIRE(MPI_Send(outbox, 1, MPI_DATATYPE_NULL, 0, 0, WORLD) != MPI_SUCCESS);
  REQUIRE(MPI_Recv(inbox, -1, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE) != MPI_SUCCESS);
  REQUIRE(MPI_Iprobe(99, 0, WORLD, NULL, MPI_STATUS_IGNORE) != MPI_SUCCESS);
}

int main(void) {
  begin(MPI_THREAD_SINGLE);
  waits_and_tests(0);
  waits_and_tests(1);
  matched_probes();
  cancelled();
  cancelled_too_late();
  freed();
  refused();
  return end();
}
