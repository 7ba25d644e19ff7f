#include <semaphore.h>

#include "callbacks/trace/sources/pthread/table.hpp"
#include "libmonitor/sys/saved_errno.hpp"

using lifeline::trace::pthread::Deadline;

LIFELINE_PTHREAD(sem_trywait, other_wait, try_only, sem_t*)
LIFELINE_PTHREAD(sem_post, other_wait, release, sem_t*)

namespace lifeline::trace::pthread {
namespace {

constexpr auto try_take = [](sem_t* semaphore, auto... deadline) {
  if (!valid(deadline...)) return EINVAL;
  const sys::SavedErrno saved;
  return MONITOR_REAL(sem_trywait)(semaphore) == 0 ? 0 : EBUSY;
};

// For the calls that act on a pending cancellation even if the semaphore is free.
template <class... Timed>
int cancel_or_take(Call call, int (*real)(sem_t*, Timed...), sem_t* semaphore, Timed... deadline) {
  if (valid(deadline...)) pthread_testcancel();
  return acquire<try_take>(call, real, semaphore, deadline...);
}

}  // namespace
}  // namespace lifeline::trace::pthread

LIFELINE_PTHREAD(sem_wait, other_wait, cancel_or_take, sem_t*)
LIFELINE_PTHREAD(sem_timedwait, other_wait, cancel_or_take, sem_t*, Deadline)
LIFELINE_PTHREAD(sem_clockwait, other_wait, acquire<pthread::try_take>, sem_t*, clockid_t, Deadline)
