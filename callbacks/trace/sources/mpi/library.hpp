// What the tracer asks the MPI library. Each of these is local: none sends a message.
//
// A bad handle would run the program's error handler, so ask only about the arguments of a call
// that has succeeded. A handle that is returned through a pointer needs a zeroed place.
#pragma once

#include <monitor/interpose.hpp>

#include "callbacks/trace/sources/mpi/adapter.hpp"

#define LIFELINE_MPI_QUERY(result, name, parameters)    \
  MONITOR_DECLARE_REAL(result, PMPI_##name, parameters) \
  inline result name(auto... arguments) { return MONITOR_REAL(PMPI_##name)(arguments...); }

namespace lifeline::trace::mpi::pmpi {

LIFELINE_MPI_QUERY(int, Cartdim_get, (Handle, int*))
LIFELINE_MPI_QUERY(Handle, Comm_f2c, (int))
LIFELINE_MPI_QUERY(int, Comm_group, (Handle, Handle*))
LIFELINE_MPI_QUERY(int, Comm_rank, (Handle, int*))
LIFELINE_MPI_QUERY(int, Comm_remote_group, (Handle, Handle*))
LIFELINE_MPI_QUERY(int, Comm_remote_size, (Handle, int*))
LIFELINE_MPI_QUERY(int, Comm_size, (Handle, int*))
LIFELINE_MPI_QUERY(int, Comm_test_inter, (Handle, int*))
LIFELINE_MPI_QUERY(int, Dist_graph_neighbors_count, (Handle, int*, int*, int*))
LIFELINE_MPI_QUERY(int, Error_class, (int, int*))
LIFELINE_MPI_QUERY(int, Graph_neighbors_count, (Handle, int, int*))
LIFELINE_MPI_QUERY(int, Group_free, (Handle*))
LIFELINE_MPI_QUERY(int, Group_translate_ranks, (Handle, int, const int*, Handle, int*))
LIFELINE_MPI_QUERY(Handle, Op_f2c, (int))
LIFELINE_MPI_QUERY(int, Query_thread, (int*))
LIFELINE_MPI_QUERY(int, Request_get_status, (Handle, int*, void*))
LIFELINE_MPI_QUERY(int, Topo_test, (Handle, int*))
LIFELINE_MPI_QUERY(int, Type_size_x, (Handle, int64_t*))

}  // namespace lifeline::trace::mpi::pmpi

namespace lifeline::trace::mpi {

// With no elements, the type need not be a valid one.
inline uint64_t bytes_of(int64_t count, Handle type) {
  int64_t size = 0;
  if (count > 0) pmpi::Type_size_x(type, &size);
  return count * size;
}

}  // namespace lifeline::trace::mpi
