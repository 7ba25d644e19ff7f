#include "libmonitor/lifecycle/mpi_world.hpp"

#include "libmonitor/lifecycle/state.hpp"
#include "libmonitor/sys/find_mpi_family.hpp"
#include "libmonitor/sys/saved_errno.hpp"

// A function of the MPI library, or null. monitor-link takes from an archive what is named weakly.
#ifdef MONITOR_STATIC
extern "C" {
[[gnu::weak]] void PMPI_Initialized(), PMPI_Comm_f2c(), PMPI_Comm_rank(), PMPI_Comm_size(),
    ompi_mpi_init(), MPIR_Dup_fn();
}
#define MPI_FUNCTION(name) reinterpret_cast<void*>(&name)
#else
#define MPI_FUNCTION(name) monitor_next_function(&process, #name, nullptr)
#endif

namespace lifeline::core {
namespace {

struct alignas(8) World {
  int size = -1;
  int rank = -1;
};
constinit std::atomic<World> world{World{}};

int ask(void* function, sys::MpiHandle comm) {
  int answer = -1;
  reinterpret_cast<int (*)(sys::MpiHandle, int*)>(function)(comm, &answer);
  return answer;
}

}  // namespace

void learn_mpi_world() {
  const sys::SavedErrno saved;
  const sys::MpiFamily family = sys::find_mpi_family(
      MPI_FUNCTION(PMPI_Initialized), MPI_FUNCTION(ompi_mpi_init), MPI_FUNCTION(MPIR_Dup_fn));
  if (family == sys::MpiFamily::unknown) return;
  sys::MpiHandle comm = sys::mpich_comm_world;
  if (family == sys::MpiFamily::open_mpi) {
    const auto from_fortran =
        reinterpret_cast<sys::MpiHandle (*)(int)>(MPI_FUNCTION(PMPI_Comm_f2c));
    comm = from_fortran(sys::open_mpi_fortran_comm_world);
  }
  monitor_set_size_rank(ask(MPI_FUNCTION(PMPI_Comm_size), comm),
                        ask(MPI_FUNCTION(PMPI_Comm_rank), comm));
}

LIFELINE_EXPORT void monitor_set_size_rank(int size, int rank) {
  World unknown;
  world.compare_exchange_strong(unknown, {size, rank});
}

LIFELINE_EXPORT int monitor_mpi_comm_size() { return world.load().size; }

LIFELINE_EXPORT int monitor_mpi_comm_rank() { return world.load().rank; }

}  // namespace lifeline::core
