// When the MPI source starts and stops.
#include "callbacks/trace/recorder/source.hpp"

#include "callbacks/trace/recorder/control.hpp"
#include "callbacks/trace/sources/mpi/communicators.hpp"
#include "callbacks/trace/sources/mpi/guard.hpp"
#include "callbacks/trace/sources/mpi/library.hpp"
#include "callbacks/trace/sources/mpi/stub.hpp"
#include "libmonitor/sys/find_mpi_family.hpp"

namespace lifeline::trace::mpi {
namespace {

constexpr int mpi_thread_multiple = 3;

void* find(const char* name) { return monitor_next_function(&adapter, name, nullptr); }

constinit const void* running_library = nullptr;

void begin() {
  if (!enabled(Source::mpi)) return;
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
  running_library = find("PMPI_Initialized");
  decoding = true;
}

// The parent records its own polls.
void begin_process(bool forked) {
  if (forked) thread.polls = nullptr;
}

// Other levels, and further arguments, mean something only to other tools.
int control(Spelling spelling, int level, auto... others) {
  void* const real = row_caches[max_rows].function("PMPI_Pcontrol", spelling);
  if (observing(Source::mpi)) {
    end_failed_polls();
    if (level == 0) pause_recording();
    if (level == 1) resume_recording();
  }
  if (real == nullptr) return sys::mpi_error_no_library;
  return reinterpret_cast<int (*)(int, ...)>(real)(level, others...);
}

// A plugin may take its MPI library with it, and the next one bring another.
void forget_library(void* /*handle*/, int /*result*/) {
  for (RowCache& cache : row_caches) {
    for (std::atomic<void*>& real : cache.real) {
      if (real != nullptr) real = nullptr;
    }
  }
  if (decoding && find("PMPI_Initialized") != running_library) decoding = false;
}

// A client of its own, because calls have to be passed on in a process that is not traced too.
constexpr monitor_client unloading_client = [] {
  monitor_client client{};
  client.version = MONITOR_CLIENT_VERSION;
  client.name = "trace-mpi";
  client.post_dlclose = forget_library;
  return client;
}();

LIFELINE_SOURCE_HOOKS(mpi, .process_begin = begin_process, .thread_end = end_failed_polls,
                      .mpi_begin = begin);

}  // namespace
}  // namespace lifeline::trace::mpi

MONITOR_CLIENT(trace_mpi, lifeline::trace::mpi::unloading_client);

#define LIFELINE_MPI_CONTROL(symbol, spelling)                                            \
  LIFELINE_MPI_EXPORT(symbol, (int level, void* a, void* b, void* c, void* d, void* e)) { \
    using namespace lifeline::trace::mpi;                                                 \
    return control(spelling, level, a, b, c, d, e);                                       \
  }

LIFELINE_MPI_CONTROL(MPI_Pcontrol, plain_spelling)
LIFELINE_MPI_CONTROL(PMPI_Pcontrol, profiling_spelling)
