// When the MPI source starts and stops.
#include "callbacks/trace/recorder/source.hpp"

#include "callbacks/trace/recorder/control.hpp"
#include "callbacks/trace/sources/mpi/communicators.hpp"
#include "callbacks/trace/sources/mpi/guard.hpp"
#include "callbacks/trace/sources/mpi/library.hpp"
#include "callbacks/trace/sources/mpi/polls.hpp"
#include "callbacks/trace/sources/mpi/thread.hpp"
#include "libmonitor/sys/find_mpi_family.hpp"
#include "libmonitor/sys/mpi_symbols.hpp"

namespace lifeline::trace::mpi {
namespace {

constexpr int mpi_thread_multiple = 3;

void begin() {
  if (!enabled(Source::mpi)) return;
  const auto find = [](const char* name) { return monitor_next_function(&adapter, name, nullptr); };
  const sys::MpiFamily family =
      sys::find_mpi_family(find("PMPI_Initialized"), find("ompi_mpi_init"), find("MPIR_Dup_fn"));
  if (family == sys::MpiFamily::unknown) {
    return note(
        "This MPI library is compatible with neither Open MPI nor MPICH: its calls are timed, but "
        "its messages are not recorded.");
  }
  adapter = family == sys::MpiFamily::open_mpi ? open_mpi_adapter() : mpich_adapter();
  int thread_level = 0;
  pmpi::Query_thread(&thread_level);
  concurrent_calls = thread_level == mpi_thread_multiple;
  begin_communicators();
  decoding = true;
}

// The parent records its own polls.
void begin_process(bool forked) {
  if (forked) thread.polls = nullptr;
}

// Other levels, and further arguments, mean something only to other tools.
int control(void* real, int level, auto... others) {
  if (observing(Source::mpi)) {
    end_failed_polls();
    if (level == 0) pause_recording();
    if (level == 1) resume_recording();
  }
  if (real == nullptr) return sys::mpi_error_no_library;
  return reinterpret_cast<int (*)(int, ...)>(real)(level, others...);
}

LIFELINE_SOURCE_HOOKS(mpi, .process_begin = begin_process, .thread_end = end_failed_polls,
                      .mpi_begin = begin);

}  // namespace
}  // namespace lifeline::trace::mpi

#define LIFELINE_MPI_CONTROL(symbol)                                                         \
  LIFELINE_MPI_EXPORT(symbol, (int level, void* a, void* b, void* c, void* d, void* e)) {    \
    using namespace lifeline;                                                                \
    static constinit void* real = nullptr;                                                   \
    return trace::mpi::control(sys::next_mpi_function(real, #symbol), level, a, b, c, d, e); \
  }

LIFELINE_MPI_CONTROL(MPI_Pcontrol)
LIFELINE_MPI_CONTROL(PMPI_Pcontrol)
