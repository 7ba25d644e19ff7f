#include "callbacks/trace/recorder/own_descriptors.hpp"

#include <monitor.h>

#include <iterator>

#include "callbacks/trace/recorder/clone.hpp"
#include "libmonitor/sys/futex.hpp"
#include "libmonitor/sys/saved_errno.hpp"
#include "libmonitor/sys/signal_mask.hpp"

namespace lifeline::trace {
namespace {

// The same on all architectures, and missing from older headers.
constexpr long close_range_call = 436, close_range_unshare = 2;

struct Errand {
  void (*work)(void*);
  void* argument;
  std::atomic<int> may_begin{0};
  std::atomic<int> thread_id{0};  // The kernel clears it as the thread ends.
  bool done = false;
};

int run_errand(void* erased) {
  Errand& errand = *static_cast<Errand*>(erased);
  while (errand.may_begin == 0) sys::futex_wait(errand.may_begin, 0, sys::nanoseconds_per_second);
  // Before Linux 5.9 the table has to be copied.
  if (sys::call(close_range_call, 0, ~0U, close_range_unshare) != 0 &&
      sys::call(SYS_unshare, CLONE_FILES) != 0) {
    return 0;
  }
  errand.work(errand.argument);
  errand.done = true;
  return 0;
}

// This processor is about to be free. On another, the thread may wait for a whole time slice.
void bring_here(pid_t thread) {
  cpu_set_t here{};
  CPU_SET(sched_getcpu(), &here);
  sys::call(SYS_sched_setaffinity, thread, sizeof here, &here);
}

}  // namespace

bool run_with_own_descriptors(void (*work)(void*), void* argument) {
  const sys::SignalsBlocked blocked;
  if (monitor_is_threaded() == 0) {
    work(argument);
    return true;
  }
  const sys::SavedErrno saved;
  constexpr int flags = CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND | CLONE_THREAD |
                        CLONE_UNTRACED | CLONE_PARENT_SETTID | CLONE_CHILD_CLEARTID;
  Errand errand{work, argument};
  alignas(16) char stack[1024];
  const pid_t thread = __clone(run_errand, std::end(stack), flags, &errand, &errand.thread_id,
                               nullptr, &errand.thread_id);
  if (thread < 0) return false;
  bring_here(thread);
  errand.may_begin = 1;
  sys::futex_wake(errand.may_begin);
  // The kernel's wake-up is not a private one.
  while (errand.thread_id != 0)
    sys::call(SYS_futex, &errand.thread_id, FUTEX_WAIT, thread, nullptr);
  return errand.done;
}

}  // namespace lifeline::trace
