// Mutexes, read-write locks and spin locks.
#include <threads.h>

#include "callbacks/trace/sources/pthread/table.hpp"

using lifeline::trace::pthread::Deadline;
using lifeline::trace::pthread::valid;
using Mutex = pthread_mutex_t*;
using Rwlock = pthread_rwlock_t*;
using Spin = pthread_spinlock_t*;

LIFELINE_PTHREAD(pthread_mutex_trylock, lock_wait, try_only, Mutex)
LIFELINE_PTHREAD(pthread_rwlock_tryrdlock, lock_wait, try_only, Rwlock)
LIFELINE_PTHREAD(pthread_rwlock_trywrlock, lock_wait, try_only, Rwlock)
LIFELINE_PTHREAD(pthread_spin_trylock, lock_wait, try_only, Spin)
LIFELINE_PTHREAD(mtx_trylock, lock_wait, try_only, mtx_t*)

LIFELINE_PTHREAD(pthread_mutex_unlock, lock_wait, release<pthread::may_have_sleepers>, Mutex)
LIFELINE_PTHREAD(pthread_rwlock_unlock, lock_wait, release, Rwlock)
LIFELINE_PTHREAD(pthread_spin_unlock, lock_wait, release, Spin)
LIFELINE_PTHREAD(mtx_unlock, lock_wait, release<pthread::may_have_sleepers>, mtx_t*)

namespace {

int try_checked_mutex(Mutex mutex);

// trylock does not answer for an error-checking or robust mutex as lock does: it hides a deadlock,
// and glibc's leaves a mutex locked that it finds not recoverable.
constexpr auto try_mutex = [](Mutex mutex, auto... deadline) {
  constexpr int robust = 16;
  constexpr int type_and_robust = robust | 3;
  if (!valid(deadline...)) return EINVAL;
  const int kind = __atomic_load_n(&mutex->__data.__kind, __ATOMIC_RELAXED) & type_and_robust;
  if (kind == PTHREAD_MUTEX_ERRORCHECK || kind >= robust) [[unlikely]] {
    return try_checked_mutex(mutex);
  }
  return MONITOR_REAL(pthread_mutex_trylock)(mutex);
};

constexpr auto try_read = [](Rwlock lock, auto... deadline) {
  return valid(deadline...) ? MONITOR_REAL(pthread_rwlock_tryrdlock)(lock) : EINVAL;
};

constexpr auto try_write = [](Rwlock lock, auto... deadline) {
  return valid(deadline...) ? MONITOR_REAL(pthread_rwlock_trywrlock)(lock) : EINVAL;
};

constexpr auto try_spin = [](Spin lock) { return MONITOR_REAL(pthread_spin_trylock)(lock); };

constexpr auto try_mtx = [](mtx_t* mutex, auto... deadline) {
  if (!valid(deadline...)) return EINVAL;
  return MONITOR_REAL(mtx_trylock)(mutex) == thrd_success ? 0 : EBUSY;
};

}  // namespace

LIFELINE_PTHREAD(pthread_mutex_lock, lock_wait, acquire<try_mutex>, Mutex)
LIFELINE_PTHREAD(pthread_mutex_timedlock, lock_wait, acquire<try_mutex>, Mutex, Deadline)
LIFELINE_PTHREAD(pthread_mutex_clocklock, lock_wait, acquire<try_mutex>, Mutex, clockid_t, Deadline)
LIFELINE_PTHREAD(pthread_rwlock_rdlock, lock_wait, acquire<try_read>, Rwlock)
LIFELINE_PTHREAD(pthread_rwlock_timedrdlock, lock_wait, acquire<try_read>, Rwlock, Deadline)
LIFELINE_PTHREAD(pthread_rwlock_clockrdlock, lock_wait, acquire<try_read>, Rwlock, clockid_t,
                 Deadline)
LIFELINE_PTHREAD(pthread_rwlock_wrlock, lock_wait, acquire<try_write>, Rwlock)
LIFELINE_PTHREAD(pthread_rwlock_timedwrlock, lock_wait, acquire<try_write>, Rwlock, Deadline)
LIFELINE_PTHREAD(pthread_rwlock_clockwrlock, lock_wait, acquire<try_write>, Rwlock, clockid_t,
                 Deadline)
LIFELINE_PTHREAD(pthread_spin_lock, lock_wait, acquire<try_spin>, Spin)
LIFELINE_PTHREAD(mtx_lock, lock_wait, acquire<try_mtx>, mtx_t*)
LIFELINE_PTHREAD(mtx_timedlock, lock_wait, acquire<try_mtx>, mtx_t*, Deadline)

namespace {

int try_checked_mutex(Mutex mutex) {
  constexpr timespec long_ago{};
  const int result = MONITOR_REAL(pthread_mutex_timedlock)(mutex, &long_ago);
  return result == ETIMEDOUT ? EBUSY : result;
}

}  // namespace
