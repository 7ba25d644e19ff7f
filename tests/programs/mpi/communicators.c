/* Four ranks make a communicator in every way. One message goes round each, with one tag and a size
 * of its own, and they are received in the opposite order: confusing two of them pairs unequal
 * sizes. */
#include "expect.h"

#define WORLD MPI_COMM_WORLD

static MPI_Comm made[32];
static int count;

static MPI_Comm* next(void) { return &made[count++]; }

static void make_intercommunicators(MPI_Comm half) {
  MPI_Intercomm_create(half, 0, WORLD, rank % 2 ? 2 : 3, 0, next());
  MPI_Intercomm_create(half, 0, WORLD, rank % 2 ? 2 : 3, 0, next());
  const MPI_Comm inter = made[count - 1];
  MPI_Comm_dup(inter, next());
  MPI_Comm_split(inter, rank / 2, 0, next());
  MPI_Intercomm_merge(inter, rank % 2, next());
}

static void make_from_groups(void) {
  MPI_Group everyone;
  MPI_Group some;
  MPI_Comm_group(WORLD, &everyone);
  MPI_Group_incl(everyone, 3, (int[]){3, 0, 1}, &some);
  MPI_Comm_create(WORLD, some, next());
  for (int twice = 0; twice < 2; ++twice) {
    *next() = MPI_COMM_NULL;
    if (rank != 2) MPI_Comm_create_group(WORLD, some, 0, &made[count - 1]);
  }
}

static void make_all(void) {
  MPI_Request request;
  MPI_Comm_dup(WORLD, next());
  MPI_Comm_free(&made[--count]); /* So that its handle is used again. */
  MPI_Comm_split(WORLD, rank % 2, -rank, next());
  make_intercommunicators(made[0]);
  MPI_Comm_dup(WORLD, next());
  MPI_Comm_dup(WORLD, next());
  MPI_Comm_split(WORLD, rank == 0 ? MPI_UNDEFINED : 1, 0, next());
  MPI_Comm_idup(WORLD, next(), &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  make_from_groups();
  MPI_Cart_create(WORLD, 2, (int[]){2, 2}, (int[]){0, 0}, 0, next());
  const MPI_Comm grid = made[count - 1];
  MPI_Cart_sub(grid, (int[]){1, 0}, next());
  MPI_Comm_split_type(WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, next());
  MPI_Comm_dup(MPI_COMM_SELF, next());
}

/* The member `step` places on, in the other group if there is one; and its world rank. */
static int neighbour(MPI_Comm comm, int step, int* world_rank) {
  int inter;
  int own;
  int members;
  MPI_Group group;
  MPI_Group everyone;
  MPI_Comm_test_inter(comm, &inter);
  (inter ? MPI_Comm_remote_group : MPI_Comm_group)(comm, &group);
  MPI_Comm_rank(comm, &own);
  MPI_Group_size(group, &members);
  const int peer = (own + members + step) % members;
  MPI_Comm_group(WORLD, &everyone);
  MPI_Group_translate_ranks(group, 1, &peer, everyone, world_rank);
  return peer;
}

int main(void) {
  begin(MPI_THREAD_SINGLE);
  make_all();
  static MPI_Request requests[64];
  static MPI_Status statuses[64];
  static char boxes[32][32];
  int posted = 0;
  int peer;
  for (int i = 0; i < count; ++i) {
    if (made[i] == MPI_COMM_NULL) continue;
    MPI_Isend(outbox, i, MPI_BYTE, neighbour(made[i], 1, &peer), 0, made[i], &requests[posted++]);
    sent("Isend", peer, 0, i);
  }
  for (int i = count - 1; i >= 0; --i) {
    if (made[i] == MPI_COMM_NULL) continue;
    neighbour(made[i], -1, &peer);
    MPI_Irecv(boxes[i], 32, MPI_BYTE, MPI_ANY_SOURCE, 0, made[i], &requests[posted++]);
    received("Waitall", peer, 0, i);
  }
  MPI_Comm_free(&made[0]); /* Its requests outlive it. */
  MPI_Waitall(posted, requests, statuses);

  /* World rank 2 is the root of the even ranks' group. */
  MPI_Bcast(inbox, 3, MPI_INT, rank % 2 ? 0 : rank == 2 ? MPI_ROOT : MPI_PROC_NULL, made[1]);
  took_part("Bcast", rank == 0 ? -1 : 2, rank == 2 ? 12 : 0, rank % 2 ? 12 : 0);
  return end();
}
