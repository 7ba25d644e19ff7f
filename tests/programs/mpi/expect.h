/* Each rank of a known-answer program writes the file expected.RANK, with a line for every fact
 * that its trace must hold: the call, the kind of fact and three numbers. */
#pragma once

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

static int rank;
static int size;
static FILE* expected;

#define REQUIRE(condition) require(condition, #condition, __LINE__)
static inline void require(int holds, const char* text, int line) {
  if (holds) return;
  fprintf(stderr, "rank %d, line %d: %s\n", rank, line, text);
  MPI_Abort(MPI_COMM_WORLD, 1);
}

static inline void begin(int thread_level) {
  int provided;
  MPI_Init_thread(NULL, NULL, thread_level, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  REQUIRE(provided >= thread_level);
  char name[32];
  snprintf(name, sizeof name, "expected.%d", rank);
  expected = fopen(name, "w");
}

static inline int end(void) { return fclose(expected) | MPI_Finalize(); }

static inline void expect(const char* call, const char* kind, long a, long b, long c) {
  fprintf(expected, "MPI_%s %s %ld %ld %ld\n", call, kind, a, b, c);
}

static inline void sent(const char* call, int peer, int tag, long bytes) {
  expect(call, "mpi_send", peer, tag, bytes);
}

static inline void received(const char* call, int peer, int tag, long bytes) {
  expect(call, "mpi_receive", peer, tag, bytes);
}

static inline void took_part(const char* call, int root, long bytes_sent, long bytes_received) {
  expect(call, "mpi_collective", root, bytes_sent, bytes_received);
}

static inline void barrier(void) {
  MPI_Barrier(MPI_COMM_WORLD);
  took_part("Barrier", -1, 0, 0);
}

/* In messages of bytes on the world, between ranks 0 and 1. */
static char outbox[1 << 12];
static char inbox[8][1 << 12];

static inline void send_bytes(int tag, int bytes) {
  MPI_Send(outbox, bytes, MPI_BYTE, 1 - rank, tag, MPI_COMM_WORLD);
  sent("Send", 1 - rank, tag, bytes);
}

static inline void receive_bytes(int tag, int bytes) {
  MPI_Recv(inbox[0], sizeof inbox[0], MPI_BYTE, 1 - rank, tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  received("Recv", 1 - rank, tag, bytes);
}

static inline MPI_Request post_receive(int box, int source, int tag) {
  MPI_Request request;
  MPI_Irecv(inbox[box], sizeof inbox[box], MPI_BYTE, source, tag, MPI_COMM_WORLD, &request);
  return request;
}
