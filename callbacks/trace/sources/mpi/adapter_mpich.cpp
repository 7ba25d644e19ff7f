#include "callbacks/trace/sources/mpi/adapter.hpp"

namespace lifeline::trace::mpi {
namespace {

struct MpichStatus {
  uint32_t bytes_low;
  uint32_t bytes_high_and_cancelled;
  int source;
  int tag;
  int error;
};
static_assert(sizeof(MpichStatus) <= max_status_bytes);

Status decode(const void* erased) {
  const auto& status = *static_cast<const MpichStatus*>(erased);
  const uint64_t high = status.bytes_high_and_cancelled;
  return {status.source, status.tag, high >> 1 << 32 | status.bytes_low, (high & 1) != 0};
}

}  // namespace

Adapter mpich_adapter() {
  return {.handle_bytes = sizeof(int),
          .status_bytes = sizeof(MpichStatus),
          .decode_status = decode,
          .comm_world = sys::mpich_comm_world,
          .comm_self = 0x44000001,
          .comm_null = 0x04000000,
          .no_op = 0x5800000e,
          .status_ignore = 1,
          .in_place = ~Word{0},
          .proc_null = -1,
          .root = -3,
          .error_truncate = 14,
          .cartesian_topology = 2,
          .graph_topology = 1};
}

}  // namespace lifeline::trace::mpi
