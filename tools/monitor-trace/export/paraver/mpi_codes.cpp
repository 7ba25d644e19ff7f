#include <string_view>

#include "tools/monitor-trace/export/paraver/codes.hpp"
#include "tools/monitor-trace/export/paraver/numbered_words.hpp"

namespace lifeline::exports::paraver {
namespace {

// Calls whose values follow one another.
struct Series {
  uint32_t first_value;
  Type type;
  std::string_view calls;
};

constexpr Series series[] = {
    {1, mpi_point_to_point, "Send Recv Isend Irecv Wait Waitall"},
    {7, mpi_collective,
     "Bcast Barrier Reduce Allreduce Alltoall Alltoallv Gather Gatherv Scatter "
     "Scatterv Allgather Allgatherv"},
    {19, mpi_other, "Comm_rank Comm_size Comm_create Comm_dup Comm_split Comm_group Comm_free"},
    {30, mpi_collective, "Scan"},
    {31, mpi_other, "Init Finalize"},
    {31, mpi_other, "Init_thread"},
    {33, mpi_point_to_point, "Bsend Ssend Rsend Ibsend Issend Irsend"},
    {39, mpi_other, "Test"},
    {40, mpi_point_to_point, "Cancel Sendrecv Sendrecv_replace"},
    {43, mpi_other, "Cart_create"},
    {49, mpi_other, "Cart_sub"},
    {54, mpi_other, "Graph_create"},
    {59, mpi_point_to_point, "Waitany Waitsome Probe Iprobe"},
    {63, mpi_one_sided,
     "Win_create Win_free Put Get Accumulate Win_fence Win_start Win_complete "
     "Win_post Win_wait Win_test Win_lock Win_unlock"},
    {80, mpi_collective, "Reduce_scatter"},
    {96, mpi_other, "Intercomm_create Intercomm_merge"},
    {100, mpi_other, "Abort"},
    {112, mpi_point_to_point, "Bsend_init"},
    {113, mpi_other, "Buffer_attach Buffer_detach Request_free"},
    {116, mpi_point_to_point, "Recv_init Send_init"},
    {121, mpi_point_to_point, "Rsend_init Ssend_init"},
    {123, mpi_other, "Start Startall Testall Testany Test_cancelled Testsome"},
    {141, mpi_file,
     "File_open File_close File_read File_read_all File_write File_write_all "
     "File_read_at File_read_at_all File_write_at File_write_at_all"},
    {151, mpi_other, "Comm_spawn Comm_spawn_multiple Request_get_status"},
    {154, mpi_collective,
     "Ireduce Iallreduce Ibarrier Ibcast Ialltoall Ialltoallv Iallgather "
     "Iallgatherv Igather Igatherv Iscatter Iscatterv Ireduce_scatter Iscan "
     "Reduce_scatter_block Ireduce_scatter_block Alltoallw Ialltoallw"},
    {172, mpi_one_sided, "Get_accumulate"},
    {173, mpi_other, "Dist_graph_create"},
    {174, mpi_collective,
     "Neighbor_allgather Ineighbor_allgather Neighbor_allgatherv "
     "Ineighbor_allgatherv Neighbor_alltoall Ineighbor_alltoall Neighbor_alltoallv "
     "Ineighbor_alltoallv Neighbor_alltoallw Ineighbor_alltoallw"},
    {184, mpi_one_sided,
     "Fetch_and_op Compare_and_swap Win_flush Win_flush_all Win_flush_local "
     "Win_flush_local_all"},
    {190, mpi_point_to_point, "Mprobe Improbe Mrecv Imrecv"},
    {194, mpi_other, "Comm_split_type"},
    {195, mpi_file,
     "File_write_all_begin File_write_all_end File_read_all_begin File_read_all_end "
     "File_write_at_all_begin File_write_at_all_end File_read_at_all_begin "
     "File_read_at_all_end File_read_ordered File_read_ordered_begin "
     "File_read_ordered_end File_read_shared File_write_ordered "
     "File_write_ordered_begin File_write_ordered_end File_write_shared"},
    {211, mpi_other, "Comm_dup_with_info Dist_graph_create_adjacent Comm_create_group"},
    {214, mpi_collective, "Exscan Iexscan"},
};

constexpr std::pair<State, std::string_view> states[] = {
    {State::send, "Send Bsend Rsend Ssend"},
    {State::receive, "Recv Mrecv"},
    {State::immediate_send, "Isend Ibsend Irsend Issend"},
    {State::immediate_receive, "Irecv Imrecv"},
    {State::send_receive, "Sendrecv Sendrecv_replace"},
    {State::probe, "Probe Iprobe Mprobe Improbe"},
    {State::wait, "Wait Waitall Waitany Waitsome Test Testall Testany Testsome Win_wait"},
    {State::memory_transfer,
     "Put Get Accumulate Get_accumulate Fetch_and_op Compare_and_swap Rput "
     "Rget Raccumulate Rget_accumulate"},
};

RegionCode by_kind(const reader::Region& region, uint32_t value) {
  switch (region.kind) {
    case reader::RegionKind::mpi_point_to_point:
      return {mpi_point_to_point, value, State::others, region.name};
    case reader::RegionKind::mpi_collective:
      return {mpi_collective, value, State::collective, region.name};
    case reader::RegionKind::mpi_one_sided:
      return {mpi_one_sided, value, State::others, region.name};
    case reader::RegionKind::mpi_file:
      return {mpi_file, value, State::io, region.name};
    default:
      return {mpi_other, value, State::others, region.name};
  }
}

}  // namespace

RegionCode encode_mpi_call(const reader::Region& region, uint32_t spare_value) {
  RegionCode code = by_kind(region, spare_value);
  if (!region.name.starts_with("MPI_")) return code;
  const std::string_view call = std::string_view(region.name).substr(4);
  for (const auto& [first_value, type, calls] : series) {
    if (const auto place = place_among(calls, call)) {
      code.type = type;
      code.value = first_value + *place;
    }
  }
  for (const auto& [state, calls] : states) {
    if (place_among(calls, call)) code.state = state;
  }
  return code;
}

}  // namespace lifeline::exports::paraver
