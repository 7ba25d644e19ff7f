/* Every collective operation on three ranks, blocking and not. What MPI ignores is left invalid. */
#include "expect.h"

static MPI_Comm comm;
static MPI_Request request;

#define BOTH(name, nonblocking_name, root, bytes_sent, bytes_received, ...) \
  MPI_##name(__VA_ARGS__, comm);                                            \
  took_part(#name, root, bytes_sent, bytes_received);                       \
  MPI_##nonblocking_name(__VA_ARGS__, comm, &request);                      \
  took_part(#nonblocking_name, root, bytes_sent, bytes_received);           \
  MPI_Wait(&request, MPI_STATUS_IGNORE)

static const int counts[] = {1, 2, 3};
static const int places[] = {0, 16, 32};
static const MPI_Datatype no_type = MPI_DATATYPE_NULL;

static void rooted(void) {
  const long root = rank == 1;
  const long own = 4L * counts[rank];
  const MPI_Datatype root_type = root ? MPI_INT : no_type;
  const MPI_Datatype leaf_type = root ? no_type : MPI_INT;
  const int* root_counts = root ? counts : NULL;
  void* leaf_box = root ? MPI_IN_PLACE : outbox;
  BOTH(Bcast, Ibcast, 1, root * 20, !root * 20L, inbox, 5, MPI_INT, 1);
  BOTH(Reduce, Ireduce, 1, 8, root * 8, outbox, inbox, 2, MPI_INT, MPI_SUM, 1);
  BOTH(Gather, Igather, 1, 8, root * 24, leaf_box, 2, leaf_type, inbox, 2, root_type, 1);
  BOTH(Gatherv, Igatherv, 1, own, root * 24, outbox, counts[rank], MPI_INT, inbox, root_counts,
       places, root_type, 1);
  BOTH(Scatter, Iscatter, 1, root * 24, 8, inbox, 2, root_type, leaf_box, 2, leaf_type, 1);
  BOTH(Scatterv, Iscatterv, 1, root * 24, own, outbox, root_counts, places, root_type, inbox,
       counts[rank], MPI_INT, 1);
}

static void unrooted(void) {
  const long own = 4L * counts[rank];
  const int mine[] = {counts[rank], counts[rank], counts[rank]};
  const MPI_Datatype types[] = {MPI_CHAR, MPI_SHORT, MPI_INT};
  const MPI_Datatype my_types[] = {types[rank], types[rank], types[rank]};
  BOTH(Allreduce, Iallreduce, -1, 24, 24, MPI_IN_PLACE, inbox, 3, MPI_DOUBLE, MPI_SUM);
  BOTH(Scan, Iscan, -1, 4, 4, outbox, inbox, 1, MPI_INT, MPI_SUM);
  BOTH(Exscan, Iexscan, -1, 4, 4, outbox, inbox, 1, MPI_INT, MPI_SUM);
  BOTH(Reduce_scatter, Ireduce_scatter, -1, 24, own, outbox, inbox, counts, MPI_INT, MPI_SUM);
  BOTH(Reduce_scatter_block, Ireduce_scatter_block, -1, 24, 8, outbox, inbox, 2, MPI_INT, MPI_SUM);
  BOTH(Allgather, Iallgather, -1, 8, 24, outbox, 2, MPI_INT, inbox, 2, MPI_INT);
  BOTH(Allgatherv, Iallgatherv, -1, own, 24, MPI_IN_PLACE, 0, no_type, inbox, counts, places,
       MPI_INT);
  BOTH(Alltoall, Ialltoall, -1, 12, 12, MPI_IN_PLACE, 0, no_type, inbox, 1, MPI_INT);
  BOTH(Alltoallv, Ialltoallv, -1, 24, 3 * own, outbox, counts, places, MPI_INT, inbox, mine, places,
       MPI_INT);
  BOTH(Alltoallw, Ialltoallw, -1, 17, 3L * counts[rank] << rank, outbox, counts, places, types,
       inbox, mine, places, my_types);
}

static void among_neighbours(long in, long out) {
  const int twos[] = {2, 2};
  const MPI_Aint offsets[] = {0, 16};
  const MPI_Datatype ints[] = {MPI_INT, MPI_INT};
  BOTH(Neighbor_allgather, Ineighbor_allgather, -1, 8, 8 * in, outbox, 2, MPI_INT, inbox, 2,
       MPI_INT);
  BOTH(Neighbor_allgatherv, Ineighbor_allgatherv, -1, 8, 8 * in, outbox, 2, MPI_INT, inbox, twos,
       places, MPI_INT);
  BOTH(Neighbor_alltoall, Ineighbor_alltoall, -1, 8 * out, 8 * in, outbox, 2, MPI_INT, inbox, 2,
       MPI_INT);
  BOTH(Neighbor_alltoallv, Ineighbor_alltoallv, -1, 8 * out, 8 * in, outbox, twos, places, MPI_INT,
       inbox, twos, places, MPI_INT);
  BOTH(Neighbor_alltoallw, Ineighbor_alltoallw, -1, 8 * out, 8 * in, outbox, twos, offsets, ints,
       inbox, twos, offsets, ints);
}

static void on_topologies(void) {
  MPI_Cart_create(MPI_COMM_WORLD, 1, (int[]){3}, (int[]){1}, 0, &comm);
  among_neighbours(2, 2);
  MPI_Graph_create(MPI_COMM_WORLD, 3, (int[]){2, 3, 4}, (int[]){1, 2, 0, 0}, 0, &comm);
  among_neighbours(rank == 0 ? 2 : 1, rank == 0 ? 2 : 1);
  const int before = (rank + 2) % 3;
  const int after = (rank + 1) % 3;
  MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, 1, &before, counts, 1, &after, counts,
                                 MPI_INFO_NULL, 0, &comm);
  among_neighbours(1, 1);
}

static void with_mpi_4(void) {
#if MPI_VERSION >= 4
  MPI_Allgatherv_c(outbox, counts[rank], MPI_INT, inbox, (MPI_Count[]){1, 2, 3},
                   (MPI_Aint[]){0, 4, 8}, MPI_INT, comm);
  took_part("Allgatherv_c", -1, 4L * counts[rank], 24);
  MPI_Allreduce_init(outbox, inbox, 2, MPI_INT, MPI_SUM, comm, MPI_INFO_NULL, &request);
  for (int round = 0; round < 2; ++round) {
    MPI_Start(&request);
    took_part("Start", -1, 8, 8);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
  }
  MPI_Request_free(&request);
#endif
}

int main(void) {
  begin(MPI_THREAD_SINGLE);
  comm = MPI_COMM_WORLD;
  barrier();
  rooted();
  unrooted();
  with_mpi_4();
  on_topologies();
  return end();
}
