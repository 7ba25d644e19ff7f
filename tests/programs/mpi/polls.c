/* Polls in vain with two functions in turn, then succeeds; and once more on a thread that ends.
 * Prints the nanoseconds that the first run took. */
#include <pthread.h>

#include "expect.h"

static void* poll_and_end(void* request) {
  int found;
  for (int i = 0; i < 500; ++i) MPI_Testall(1, request, &found, MPI_STATUSES_IGNORE);
  return NULL;
}

int main(void) {
  begin(MPI_THREAD_SERIALIZED);
  int found;
  MPI_Request request = post_receive(0, 0, 1);
  const double start = MPI_Wtime();
  for (int i = 0; i < 100000; ++i) {
    MPI_Iprobe(0, 2, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
    MPI_Test(&request, &found, MPI_STATUS_IGNORE);
  }
  printf("%.0f\n", (MPI_Wtime() - start) * 1e9);

  pthread_t thread;
  pthread_create(&thread, NULL, poll_and_end, &request);
  pthread_join(thread, NULL);

  MPI_Ssend(outbox, 3, MPI_BYTE, 0, 1, MPI_COMM_WORLD);
  sent("Ssend", 0, 1, 3);
  MPI_Test(&request, &found, MPI_STATUS_IGNORE);
  REQUIRE(found);
  received("Test", 0, 1, 3);
  return end();
}
