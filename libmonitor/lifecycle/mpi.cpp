#include "libmonitor/lifecycle/mpi.hpp"

#include "libmonitor/lifecycle/dispatch.hpp"
#include "libmonitor/lifecycle/exit.hpp"
#include "libmonitor/lifecycle/mpi_world.hpp"
#include "libmonitor/lifecycle/start.hpp"

namespace lifeline::core {
namespace {

constinit std::atomic<bool> started{false};
constinit std::atomic<bool> finalized{false};

// A client that has had its fini_process, as by the time of an exit handler, hears no more.
bool is_heard() { return process.phase != Phase::fresh && is_reported(); }

// The real call stays outside any Section: it waits for the other ranks.
int start(const MpiCall& call, int* argc, char*** argv) {
  if (started.exchange(true)) return call();
  begin_process();
  debug("mpi_pre_init");
  if (const Section section; is_heard()) notify(&monitor_client::mpi_pre_init);
  const int result = call();
  learn_mpi_world();
  debug("init_mpi");
  if (const Section section; is_heard()) notify(&monitor_client::init_mpi, argc, argv);
  return result;
}

}  // namespace

int start_mpi_from_c(const MpiCall& call) {
  return start(call, static_cast<int*>(call.arguments[0]), static_cast<char***>(call.arguments[1]));
}

int start_mpi_from_fortran(const MpiCall& call) {
  return start(call, &process.argc, &process.argv);
}

int finalize_mpi(const MpiCall& call) {
  if (finalized.exchange(true)) return call();
  debug("fini_mpi");
  if (const Section section; is_heard()) notify_reversed(&monitor_client::fini_mpi);
  const int result = call();
  debug("mpi_post_fini");
  if (const Section section; is_heard()) notify_reversed(&monitor_client::mpi_post_fini);
  return result;
}

// Once the launcher knows, it may kill this process before the library has called exit.
int abort_mpi(const MpiCall& call) {
  const auto code = static_cast<int>(reinterpret_cast<intptr_t>(call.arguments[1]));
  const bool ended = end_process(Exit::at_once(code));
  const int result = call();
  if (ended) resume_after_failed_exec();
  return result;
}

}  // namespace lifeline::core
