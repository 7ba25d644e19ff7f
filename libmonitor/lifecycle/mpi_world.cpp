// This process's place in its MPI job.
#include "libmonitor/lifecycle/state.hpp"

namespace lifeline::core {
namespace {

struct alignas(8) World {
  int size = -1;
  int rank = -1;
};

constinit std::atomic<World> world;

}  // namespace

LIFELINE_EXPORT int monitor_mpi_comm_size() { return world.load().size; }

LIFELINE_EXPORT int monitor_mpi_comm_rank() { return world.load().rank; }

LIFELINE_EXPORT void monitor_set_size_rank(int size, int rank) {
  World unknown;
  world.compare_exchange_strong(unknown, {size, rank});
}

}  // namespace lifeline::core
