#include <threads.h>

#include "callbacks/trace/sources/pthread/table.hpp"

using lifeline::trace::pthread::Deadline;
using lifeline::trace::pthread::valid;

LIFELINE_PTHREAD(pthread_tryjoin_np, other_wait, try_only, pthread_t, void**)

namespace {

constexpr auto try_join = [](pthread_t thread, void** result, auto... deadline) {
  return valid(deadline...) ? MONITOR_REAL(pthread_tryjoin_np)(thread, result) : EINVAL;
};

constexpr auto try_thrd_join = [](thrd_t thread, int* result) {
  void* value = nullptr;
  const int error = try_join(thread, &value);
  if (error == 0 && result != nullptr)
    *result = static_cast<int>(reinterpret_cast<intptr_t>(value));
  return error;
};

}  // namespace

LIFELINE_PTHREAD(pthread_join, other_wait, acquire<try_join>, pthread_t, void**)
LIFELINE_PTHREAD(pthread_timedjoin_np, other_wait, acquire<try_join>, pthread_t, void**, Deadline)
LIFELINE_PTHREAD(pthread_clockjoin_np, other_wait, acquire<try_join>, pthread_t, void**, clockid_t,
                 Deadline)
LIFELINE_PTHREAD(thrd_join, other_wait, acquire<try_thrd_join>, thrd_t, int*)
