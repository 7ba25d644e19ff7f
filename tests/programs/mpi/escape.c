/* An error handler jumps out of a call, as one that throws does. */
#include <setjmp.h>

#include "expect.h"

static jmp_buf way_out;

static void jump(MPI_Comm* comm, int* error, ...) {
  (void)comm, (void)error;
  longjmp(way_out, 1);
}

int main(void) {
  begin(MPI_THREAD_SINGLE);
  MPI_Errhandler handler;
  MPI_Comm_create_errhandler(jump, &handler);
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
  if (setjmp(way_out) == 0) MPI_Send(outbox, 1, MPI_INT, 99, 0, MPI_COMM_WORLD);
  MPI_Barrier(MPI_COMM_WORLD);
  took_part("Barrier", -1, 0, 0);
  return end();
}
