// All that differs between the binary interfaces of MPI: handles, statuses and constants.
#pragma once

#include <cstddef>

#include "libmonitor/sys/mpi_family.hpp"

namespace lifeline::trace::mpi {

// Any argument of an MPI function. The upper half of an int is undefined.
using Word = uintptr_t;
using Handle = sys::MpiHandle;

struct Status {
  int source;
  int tag;
  uint64_t bytes;
  bool cancelled;
};

inline constexpr size_t max_status_bytes = 24;

struct Adapter {
  size_t handle_bytes;
  size_t status_bytes;
  Status (*decode_status)(const void* status);

  Handle comm_world;
  Handle comm_self;
  Handle comm_null;
  Handle no_op;
  Word status_ignore;  // Also MPI_STATUSES_IGNORE.
  Word in_place;
  int proc_null;
  int root;
  int error_truncate;
  int cartesian_topology;
  int graph_topology;

  Handle handle(Word argument) const {
    return handle_bytes == sizeof(Handle) ? argument : static_cast<uint32_t>(argument);
  }

  Handle handle_at(const void* handles, size_t index = 0) const {
    return handle_bytes == sizeof(Handle) ? static_cast<const Handle*>(handles)[index]
                                          : static_cast<const uint32_t*>(handles)[index];
  }
};

Adapter open_mpi_adapter();
Adapter mpich_adapter();

// The running library's. Until MPI_Init has returned, or if the library is of no known family,
// `decoding` is false and calls are only timed.
[[gnu::visibility("hidden")]] inline constinit Adapter adapter{};
[[gnu::visibility("hidden")]] inline constinit bool decoding = false;

}  // namespace lifeline::trace::mpi
