/* Makes and ends many requests and communicators, a few thousand alive at a time, and prints by how
 * many KiB its private memory grew after the first round. */
#include "expect.h"

enum { alive = 2000, rounds = 60 };

static long private_kib(void) {
  long resident = 0;
  long shared = 0;
  FILE* statm = fopen("/proc/self/statm", "r");
  REQUIRE(fscanf(statm, "%*d %ld %ld", &resident, &shared) == 2);
  fclose(statm);
  return (resident - shared) * 4;
}

static void churn(void) {
  static MPI_Request requests[2 * alive];
  static MPI_Status statuses[2 * alive];
  MPI_Comm comm;
  MPI_Comm_split(MPI_COMM_WORLD, 0, 0, &comm);
  for (int i = 0; i < alive; ++i) MPI_Irecv(NULL, 0, MPI_INT, 0, i, comm, &requests[i]);
  for (int i = 0; i < alive; ++i) MPI_Isend(NULL, 0, MPI_INT, 0, i, comm, &requests[alive + i]);
  MPI_Waitall(2 * alive, requests, statuses);
  MPI_Comm_free(&comm);
}

int main(void) {
  begin(MPI_THREAD_SINGLE);
  churn();
  const long before = private_kib();
  for (int round = 1; round < rounds; ++round) churn();
  printf("%ld\n", private_kib() - before);
  return end();
}
