/* One-sided calls, in a window whose ranks are the world's reversed. */
#include "expect.h"

static MPI_Win window;

static void moved(const char* call, long put, long got) {
  expect(call, "mpi_one_sided", 1 - rank, put, got);
}

static void fence(void) {
  MPI_Win_fence(0, window);
  took_part("Win_fence", -1, 0, 0);
}

int main(void) {
  begin(MPI_THREAD_SINGLE);
  MPI_Comm reversed;
  MPI_Comm_split(MPI_COMM_WORLD, 0, -rank, &reversed);
  void* base;
  MPI_Win_allocate(1024, 4, MPI_INFO_NULL, reversed, &base, &window);
  const int other = rank;

  fence();
  MPI_Put(outbox, 3, MPI_INT, other, 0, 3, MPI_INT, window);
  moved("Put", 12, 0);
  MPI_Put(outbox, 3, MPI_INT, MPI_PROC_NULL, 0, 3, MPI_INT, window);
  MPI_Get(inbox[0], 4, MPI_INT, other, 10, 4, MPI_INT, window);
  moved("Get", 0, 16);
  MPI_Accumulate(outbox, 5, MPI_INT, other, 20, 5, MPI_INT, MPI_SUM, window);
  moved("Accumulate", 20, 0);
  fence();

  MPI_Win_lock(MPI_LOCK_SHARED, other, 0, window);
  MPI_Get_accumulate(outbox, 2, MPI_INT, inbox[1], 2, MPI_INT, other, 30, 2, MPI_INT, MPI_SUM,
                     window);
  moved("Get_accumulate", 8, 8);
  MPI_Fetch_and_op(outbox, inbox[2], MPI_INT, other, 40, MPI_SUM, window);
  moved("Fetch_and_op", 4, 4);
  MPI_Request request;
  MPI_Rget_accumulate(NULL, 7, MPI_INT, inbox[3], 2, MPI_INT, other, 50, 2, MPI_INT, MPI_NO_OP,
                      window, &request);
  moved("Rget_accumulate", 0, 8);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Win_unlock(other, window);
  MPI_Win_free(&window);
  return end();
}
