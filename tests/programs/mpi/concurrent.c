/* Threads of one rank make communicators and requests at the same time, so that handles pass from
 * one thread to another. Each sends to its own rank, and needs no other to be running. */
#include <pthread.h>

#include "expect.h"

enum { threads = 4, rounds = 1500 };

static MPI_Comm parents[threads];

static void* exchange(void* argument) {
  const long thread = (long)argument;
  char box[256];
  MPI_Comm comm;
  MPI_Comm_dup(parents[thread], &comm);
  for (int round = 0; round < rounds; ++round) {
    if (round % 100 == 99) {
      MPI_Comm_free(&comm);
      MPI_Comm_dup(parents[thread], &comm);
    }
    const int bytes = round % 64 * threads + thread;
    MPI_Request receive;
    MPI_Request send;
    MPI_Irecv(box, sizeof box, MPI_BYTE, MPI_ANY_SOURCE, MPI_ANY_TAG, comm, &receive);
    MPI_Isend(outbox, bytes, MPI_BYTE, 0, 0, comm, &send);
    MPI_Wait(&receive, MPI_STATUS_IGNORE);
    MPI_Wait(&send, MPI_STATUS_IGNORE);
    sent("Isend", rank, 0, bytes);
    received("Wait", rank, 0, bytes);
  }
  return NULL;
}

int main(void) {
  begin(MPI_THREAD_MULTIPLE);
  pthread_t running[threads];
  for (long i = 0; i < threads; ++i) MPI_Comm_dup(MPI_COMM_WORLD, &parents[i]);
  for (long i = 0; i < threads; ++i) pthread_create(&running[i], NULL, exchange, (void*)i);
  for (long i = 0; i < threads; ++i) pthread_join(running[i], NULL);
  return end();
}
