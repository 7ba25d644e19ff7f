// The ways to start a process that goes on running this program.
#include "libmonitor/lifecycle/fork.hpp"

#include <fcntl.h>
#include <pty.h>
#include <sched.h>
#include <unistd.h>

#include <cstdarg>

#include "libmonitor/lifecycle/exit.hpp"
#include "libmonitor/lifecycle/own_stack.hpp"
#include "libmonitor/overrides/shim.hpp"

extern "C" pid_t __fork();

LIFELINE_DECLARE_REAL(fork)
LIFELINE_DECLARE_REAL_AS(clone, int(int (*)(void*), void*, int, void*, ...))

namespace lifeline::core {
namespace {

// No Section surrounds any of these calls: a pthread_atfork handler may wait for a lock of the
// exiting thread, and a child may run on the same stack.
pid_t fork_process(bool with_callbacks, auto call) {
  // In a static link, libc's fork reaches our _Fork.
  if ((is_archive && local.fork != nullptr) || !is_own_process()) return call();
  Fork fork(with_callbacks);
  const sys::Finally returned([outer = local.fork] { local.fork = outer; });
  local.fork = &fork;
  fork.child = call();
  if (fork.child == 0) enter_fork_child();
  return fork.child;
}

pid_t forks(auto call, auto... arguments) {
  return fork_process(true, [&] { return call(arguments...); });
}

// libc's daemon ends the parent before it could get a callback.
int become_daemon(auto /*call*/, int keep_folder, int keep_files) {
  const pid_t child = fork_process(true, MONITOR_REAL(fork));
  if (child < 0) return -1;
  if (child > 0) {
    end_process(Exit::at_once(0));
    monitor_real_exit(0);
  }
  if (setsid() < 0) return -1;
  if (keep_folder == 0) sys::call(SYS_chdir, "/");
  if (keep_files != 0) return 0;
  const CancellationOff cancellation;
  const int null = open("/dev/null", O_RDWR);
  if (null < 0) return -1;
  for (int standard = 0; standard <= STDERR_FILENO; ++standard) dup2(null, standard);
  if (null > STDERR_FILENO) close(null);
  return 0;
}

struct Clone {
  int (*function)(void*);
  void* argument;
  Fork fork;
};

// libc's clone ends the child with a raw system call when the function returns.
int run_clone_child(void* erased) {
  Clone& clone = *static_cast<Clone*>(erased);
  on_own_stack(false, [&] { end_fork_in_child(clone.fork); });
  const int status = clone.function(clone.argument);
  on_own_stack(false, [&] { end_process(Exit::at_once(status)); });
  return status;
}

// The state that a vfork child may change in the memory that it shares with us.
struct Vfork {
  ForkData* data;
  sys::SignalBits hidden_mask;
};

}  // namespace
}  // namespace lifeline::core

LIFELINE_SHIM(fork, 0, forks)
// clang-format off
LIFELINE_OVERRIDES(
  (forkpty, 4, forks)
  (daemon,  2, become_daemon))
LIFELINE_SHARED_OVERRIDES((__fork, 0, forks))
#if __GLIBC_PREREQ(2, 34)
LIFELINE_OVERRIDES((_Fork, 0, forks))
#endif
// clang-format on

LIFELINE_OVERRIDE(int, clone,
                  (int (*function)(void*), void* stack, int flags, void* argument, ...)) {
  using namespace lifeline::core;
  va_list rest;
  va_start(rest, argument);
  auto* parent_tid = va_arg(rest, pid_t*);
  auto* tls = va_arg(rest, void*);
  auto* child_tid = va_arg(rest, pid_t*);
  va_end(rest);
  const auto call = [&](int (*start)(void*), void* with) {
    return MONITOR_REAL(clone)(start, stack, flags, with, parent_tid, tls, child_tid);
  };
  if ((flags & CLONE_THREAD) != 0 || function == nullptr || !is_active() || !is_own_process()) {
    return call(function, argument);
  }
  Clone clone{function, argument, Fork()};
  // A child that shares our memory or has other thread-local storage is left alone, as vfork's is.
  const bool is_copy = (flags & (CLONE_VM | CLONE_SETTLS)) == 0;
  return clone.fork.child = is_copy ? call(run_clone_child, &clone) : call(function, argument);
}

// vfork returns twice into the same frame, which only assembly can arrange. These are its two ends.
extern "C" __attribute__((used)) lifeline::core::Vfork lifeline_before_vfork() {
  using namespace lifeline::core;
  return {is_active() ? begin_fork() : nullptr, local.hidden_mask};
}

extern "C" __attribute__((used)) pid_t lifeline_after_vfork(long result,
                                                            lifeline::core::Vfork before) {
  using namespace lifeline::core;
  const pid_t child = result < 0 ? -1 : static_cast<pid_t>(result);
  if (result < 0) errno = static_cast<int>(-result);
  local.hidden_mask = before.hidden_mask;
  end_fork_in_parent(before.data, child);
  return child;
}

#define VFORK_BODY LIFELINE_ASM_VFORK("lifeline_before_vfork", "lifeline_after_vfork")
LIFELINE_ASM_OVERRIDE(vfork, VFORK_BODY);
#ifndef MONITOR_STATIC
LIFELINE_ASM_OVERRIDE(__vfork, VFORK_BODY);
#endif

LIFELINE_EXPORT pid_t monitor_real_fork() {
  using namespace lifeline::core;
  return is_active() ? fork_process(false, MONITOR_REAL(fork)) : MONITOR_REAL(fork)();
}
