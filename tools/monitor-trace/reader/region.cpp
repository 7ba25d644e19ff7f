#include "tools/monitor-trace/reader/region.hpp"

namespace lifeline::reader {

Activity Region::activity() const {
  switch (kind) {
    case RegionKind::mpi_point_to_point:
    case RegionKind::mpi_collective:
    case RegionKind::mpi_one_sided:
    case RegionKind::mpi_file:
    case RegionKind::mpi_poll:
    case RegionKind::mpi_other:
      return name == "MPI_Init" || name == "MPI_Init_thread" || name == "MPI_Finalize"
                 ? Activity::mpi_setup
                 : Activity::mpi;
    case RegionKind::openmp_wait:
      return Activity::openmp_wait;
    case RegionKind::openmp_idle:
      return Activity::openmp_idle;
    case RegionKind::openmp_parallel:
      return Activity::openmp_overhead;
    case RegionKind::lock_wait:
      return Activity::lock_wait;
    case RegionKind::other_wait:
      return name.starts_with("pthread_barrier") ? Activity::barrier_wait : Activity::other_wait;
    default:
      return Activity::useful;
  }
}

std::string_view name_of(RegionKind kind) {
  switch (kind) {
#define LIFELINE_NAME(kind) \
  case RegionKind::kind:    \
    return #kind
    LIFELINE_NAME(annotation);
    LIFELINE_NAME(function);
    LIFELINE_NAME(label);
    LIFELINE_NAME(mpi_point_to_point);
    LIFELINE_NAME(mpi_collective);
    LIFELINE_NAME(mpi_one_sided);
    LIFELINE_NAME(mpi_file);
    LIFELINE_NAME(mpi_poll);
    LIFELINE_NAME(mpi_other);
    LIFELINE_NAME(openmp_parallel);
    LIFELINE_NAME(openmp_work);
    LIFELINE_NAME(openmp_wait);
    LIFELINE_NAME(lock_wait);
    LIFELINE_NAME(other_wait);
    LIFELINE_NAME(lock_operation);
    LIFELINE_NAME(openmp_idle);
#undef LIFELINE_NAME
  }
  return "unknown";
}

}  // namespace lifeline::reader
