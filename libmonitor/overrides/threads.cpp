// The ways to start and end a thread.
#include <pthread.h>
#include <threads.h>

#include "libmonitor/lifecycle/creation.hpp"
#include "libmonitor/overrides/behind_tsan.hpp"
#include "libmonitor/overrides/shim.hpp"

LIFELINE_DECLARE_REAL(pthread_create)

namespace lifeline::core {
namespace {

int create_posix_thread(auto call, auto... arguments) {
  if (is_behind_tsan()) return create_behind_tsan(call.real, call.site, arguments...);
  return create_thread(call.real, call.site, arguments...);
}

// thrd_join reads the low half of a thread's result, which is where the routine returns its int.
int create_c11_thread(auto call, thrd_t* handle, thrd_start_t routine, void* argument) {
  auto* as_posix = reinterpret_cast<StartRoutine*>(reinterpret_cast<void*>(routine));
  const int error =
      create_thread(MONITOR_REAL(pthread_create), call.site, handle, nullptr, as_posix, argument);
  if (error == 0) return thrd_success;
  return error == ENOMEM ? thrd_nomem : thrd_error;
}

// The trampoline's clean-up handler runs fini_thread; this tells it from a cancellation.
void exit_thread(auto call, auto result) {
  local.end = MONITOR_THREAD_EXITED;
  call(result);
}

}  // namespace
}  // namespace lifeline::core

LIFELINE_SHIM(pthread_create, 4, create_posix_thread)
// clang-format off
LIFELINE_OVERRIDES(
  (thrd_create,  3, create_c11_thread)
  (pthread_exit, 1, exit_thread)
  (thrd_exit,    1, exit_thread))
// clang-format on
