#include "tools/monitor-trace/export/otf2/region_kinds.hpp"

#include <string_view>

namespace lifeline::exports::otf2 {
namespace {

struct Collective {
  std::string_view name;
  OTF2_CollectiveOp operation;
  OTF2_RegionRole role;
};

constexpr Collective collectives[] = {
    {"MPI_Barrier", OTF2_COLLECTIVE_OP_BARRIER, OTF2_REGION_ROLE_BARRIER},
    {"MPI_Bcast", OTF2_COLLECTIVE_OP_BCAST, OTF2_REGION_ROLE_COLL_ONE2ALL},
    {"MPI_Scatter", OTF2_COLLECTIVE_OP_SCATTER, OTF2_REGION_ROLE_COLL_ONE2ALL},
    {"MPI_Scatterv", OTF2_COLLECTIVE_OP_SCATTERV, OTF2_REGION_ROLE_COLL_ONE2ALL},
    {"MPI_Gather", OTF2_COLLECTIVE_OP_GATHER, OTF2_REGION_ROLE_COLL_ALL2ONE},
    {"MPI_Gatherv", OTF2_COLLECTIVE_OP_GATHERV, OTF2_REGION_ROLE_COLL_ALL2ONE},
    {"MPI_Reduce", OTF2_COLLECTIVE_OP_REDUCE, OTF2_REGION_ROLE_COLL_ALL2ONE},
    {"MPI_Allgather", OTF2_COLLECTIVE_OP_ALLGATHER, OTF2_REGION_ROLE_COLL_ALL2ALL},
    {"MPI_Allgatherv", OTF2_COLLECTIVE_OP_ALLGATHERV, OTF2_REGION_ROLE_COLL_ALL2ALL},
    {"MPI_Alltoall", OTF2_COLLECTIVE_OP_ALLTOALL, OTF2_REGION_ROLE_COLL_ALL2ALL},
    {"MPI_Alltoallv", OTF2_COLLECTIVE_OP_ALLTOALLV, OTF2_REGION_ROLE_COLL_ALL2ALL},
    {"MPI_Alltoallw", OTF2_COLLECTIVE_OP_ALLTOALLW, OTF2_REGION_ROLE_COLL_ALL2ALL},
    {"MPI_Allreduce", OTF2_COLLECTIVE_OP_ALLREDUCE, OTF2_REGION_ROLE_COLL_ALL2ALL},
    {"MPI_Reduce_scatter", OTF2_COLLECTIVE_OP_REDUCE_SCATTER, OTF2_REGION_ROLE_COLL_ALL2ALL},
    {"MPI_Reduce_scatter_block", OTF2_COLLECTIVE_OP_REDUCE_SCATTER_BLOCK,
     OTF2_REGION_ROLE_COLL_ALL2ALL},
    {"MPI_Scan", OTF2_COLLECTIVE_OP_SCAN, OTF2_REGION_ROLE_COLL_OTHER},
    {"MPI_Exscan", OTF2_COLLECTIVE_OP_EXSCAN, OTF2_REGION_ROLE_COLL_OTHER},
};

// The first whose name a region's begins with.
constexpr std::pair<std::string_view, OTF2_RegionRole> constructs[] = {
    {"omp parallel", OTF2_REGION_ROLE_PARALLEL},
    {"omp share", OTF2_REGION_ROLE_CODE},
    {"omp loop", OTF2_REGION_ROLE_LOOP},
    {"omp sections", OTF2_REGION_ROLE_SECTIONS},
    {"omp barrier", OTF2_REGION_ROLE_BARRIER},
    {"omp end barrier", OTF2_REGION_ROLE_IMPLICIT_BARRIER},
    {"omp taskwait", OTF2_REGION_ROLE_TASK_WAIT},
    {"omp taskgroup", OTF2_REGION_ROLE_TASK_WAIT},
    {"omp taskloop", OTF2_REGION_ROLE_LOOP},
    {"omp task", OTF2_REGION_ROLE_TASK},
    {"omp critical wait", OTF2_REGION_ROLE_CRITICAL},
    {"omp critical", OTF2_REGION_ROLE_CRITICAL_SBLOCK},
    {"omp ordered", OTF2_REGION_ROLE_ORDERED},
    {"omp idle", OTF2_REGION_ROLE_ARTIFICIAL},
    {"omp", OTF2_REGION_ROLE_WRAPPER},
};

}  // namespace

RegionClass classify(const reader::Region& region) {
  using reader::RegionKind;
  switch (region.kind) {
    case RegionKind::annotation:
    case RegionKind::label:
      return {OTF2_PARADIGM_USER, OTF2_REGION_ROLE_CODE};
    case RegionKind::function:
      return {OTF2_PARADIGM_COMPILER, OTF2_REGION_ROLE_FUNCTION};
    case RegionKind::mpi_point_to_point:
    case RegionKind::mpi_poll:
      return {OTF2_PARADIGM_MPI, OTF2_REGION_ROLE_POINT2POINT};
    case RegionKind::mpi_collective:
      for (const auto& [name, operation, role] : collectives) {
        if (region.name == name) return {OTF2_PARADIGM_MPI, role, operation};
      }
      return {OTF2_PARADIGM_MPI, OTF2_REGION_ROLE_COLL_OTHER};
    case RegionKind::mpi_one_sided:
      return {OTF2_PARADIGM_MPI, OTF2_REGION_ROLE_RMA};
    case RegionKind::mpi_file:
      return {OTF2_PARADIGM_MPI, OTF2_REGION_ROLE_FILE_IO};
    case RegionKind::mpi_other:
      return {OTF2_PARADIGM_MPI, OTF2_REGION_ROLE_FUNCTION};
    default:
      for (const auto& [start, role] : constructs) {
        if (region.name.starts_with(start)) return {OTF2_PARADIGM_OPENMP, role};
      }
      return {OTF2_PARADIGM_PTHREAD, OTF2_REGION_ROLE_WRAPPER};
  }
}

}  // namespace lifeline::exports::otf2
