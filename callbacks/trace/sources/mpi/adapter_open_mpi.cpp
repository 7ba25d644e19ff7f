#include "callbacks/trace/sources/mpi/adapter.hpp"
#include "callbacks/trace/sources/mpi/library.hpp"

namespace lifeline::trace::mpi {
namespace {

struct OpenMpiStatus {
  int source;
  int tag;
  int error;
  int cancelled;
  size_t bytes;
};
static_assert(sizeof(OpenMpiStatus) <= max_status_bytes);

Status decode(const void* erased) {
  const auto& status = *static_cast<const OpenMpiStatus*>(erased);
  return {status.source, status.tag, status.bytes, status.cancelled != 0};
}

}  // namespace

Adapter open_mpi_adapter() {
  return {.handle_bytes = sizeof(void*),
          .status_bytes = sizeof(OpenMpiStatus),
          .decode_status = decode,
          .comm_world = pmpi::Comm_f2c(sys::open_mpi_fortran_comm_world),
          .comm_self = pmpi::Comm_f2c(1),
          .comm_null = pmpi::Comm_f2c(2),
          .no_op = pmpi::Op_f2c(14),
          .status_ignore = 0,
          .in_place = 1,
          .proc_null = -2,
          .root = -4,
          .error_truncate = 15,
          .cartesian_topology = 1,
          .graph_topology = 2};
}

}  // namespace lifeline::trace::mpi
