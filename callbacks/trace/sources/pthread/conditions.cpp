// Condition variables and barriers, whose waits are all recorded.
#include <threads.h>

#include "callbacks/trace/sources/pthread/sleepers.hpp"
#include "callbacks/trace/sources/pthread/table.hpp"

using lifeline::trace::pthread::Deadline;
using Condition = pthread_cond_t*;
using Mutex = pthread_mutex_t*;

namespace lifeline::trace::pthread {
namespace {

constinit Sleepers sleepers;

bool wakes_one(const void* condition) { return sleepers.wake(condition, 1); }
bool wakes_all(const void* condition) { return sleepers.wake(condition, Sleepers::all); }

template <class Object, class Lock, class... Timed>
int await(Call call, int (*real)(Object, Lock, Timed...), Object condition, Lock mutex,
          Timed... deadline) {
  if (mode == Mode::off) return real(condition, mutex, deadline...);
  if (!begin_blocking({call.site, may_have_sleepers, mutex})) {
    return block(call, false, real, condition, mutex, deadline...);
  }
  const bool counted = sleepers.enter(condition);
  const int result = block(call, true, real, condition, mutex, deadline...);
  sleepers.leave(condition, counted);
  return result;
}

}  // namespace
}  // namespace lifeline::trace::pthread

LIFELINE_PTHREAD_CONDITION(pthread_cond_wait, other_wait, await, Condition, Mutex)
LIFELINE_PTHREAD_CONDITION(pthread_cond_timedwait, other_wait, await, Condition, Mutex, Deadline)
LIFELINE_PTHREAD(pthread_cond_clockwait, other_wait, await, Condition, Mutex, clockid_t, Deadline)
LIFELINE_PTHREAD_CONDITION(pthread_cond_signal, other_wait, release<pthread::wakes_one>, Condition)
LIFELINE_PTHREAD_CONDITION(pthread_cond_broadcast, other_wait, release<pthread::wakes_all>,
                           Condition)

LIFELINE_PTHREAD(cnd_wait, other_wait, await, cnd_t*, mtx_t*)
LIFELINE_PTHREAD(cnd_timedwait, other_wait, await, cnd_t*, mtx_t*, Deadline)
LIFELINE_PTHREAD(cnd_signal, other_wait, release<pthread::wakes_one>, cnd_t*)
LIFELINE_PTHREAD(cnd_broadcast, other_wait, release<pthread::wakes_all>, cnd_t*)

LIFELINE_PTHREAD(pthread_barrier_wait, other_wait, wait, pthread_barrier_t*)
