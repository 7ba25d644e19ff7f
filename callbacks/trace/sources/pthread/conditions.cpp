// Condition variables and barriers, whose waits are all recorded.
#include <threads.h>

#include "callbacks/trace/sources/pthread/table.hpp"

using lifeline::trace::pthread::Deadline;
using Condition = pthread_cond_t*;
using Mutex = pthread_mutex_t*;

LIFELINE_PTHREAD_CONDITION(pthread_cond_wait, other_wait, wait, Condition, Mutex)
LIFELINE_PTHREAD_CONDITION(pthread_cond_timedwait, other_wait, wait, Condition, Mutex, Deadline)
LIFELINE_PTHREAD(pthread_cond_clockwait, other_wait, wait, Condition, Mutex, clockid_t, Deadline)
LIFELINE_PTHREAD_CONDITION(pthread_cond_signal, other_wait, release, Condition)
LIFELINE_PTHREAD_CONDITION(pthread_cond_broadcast, other_wait, release, Condition)

LIFELINE_PTHREAD(cnd_wait, other_wait, wait, cnd_t*, mtx_t*)
LIFELINE_PTHREAD(cnd_timedwait, other_wait, wait, cnd_t*, mtx_t*, Deadline)
LIFELINE_PTHREAD(cnd_signal, other_wait, release, cnd_t*)
LIFELINE_PTHREAD(cnd_broadcast, other_wait, release, cnd_t*)

LIFELINE_PTHREAD(pthread_barrier_wait, other_wait, wait, pthread_barrier_t*)
