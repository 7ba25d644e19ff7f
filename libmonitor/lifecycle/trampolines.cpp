#include "libmonitor/lifecycle/trampolines.hpp"

#include "libmonitor/lifecycle/dispatch.hpp"
#include "libmonitor/lifecycle/exit.hpp"
#include "libmonitor/lifecycle/signal_mask.hpp"
#include "libmonitor/lifecycle/start.hpp"
#include "libmonitor/lifecycle/thread.hpp"
#include "libmonitor/sys/cleanup.hpp"

#ifdef MONITOR_STATIC
extern "C" __attribute__((weak)) decltype(monitor_wrap_main) monitor_wrap_main;
#endif

// The trampolines have no branches, so the compiler leaves their fences in order.
#define FENCE(name) asm volatile(".globl " #name "\n" #name ":" ::: "memory")
#define DECLARE_FENCES(kind)                                                       \
  LIFELINE_EXPORT const char monitor_##kind##_fence1[], monitor_##kind##_fence2[], \
      monitor_##kind##_fence3[], monitor_##kind##_fence4[]

DECLARE_FENCES(main);
DECLARE_FENCES(thread);

namespace lifeline::core {
namespace {

void leave_by_unwinding(void*) {
  leave_thread(local.end == MONITOR_THREAD_EXITED ? MONITOR_THREAD_EXITED
                                                  : MONITOR_THREAD_CANCELLED);
}

[[gnu::noinline]] void enter_main(_pthread_cleanup_buffer* cleanup, int argc, char** argv,
                                  [[maybe_unused]] char** envp) {
  if (local.thread != nullptr) local.thread->stack_bottom = cleanup;
  process.argc = argc;
  process.argv = argv;
  begin_process();
  expect_exit_inside_libc();
  _pthread_cleanup_push(cleanup, leave_by_unwinding, nullptr);
  debug("at_main");
  notify(&monitor_client::at_main);
#ifdef MONITOR_STATIC
  if (monitor_wrap_main != nullptr) monitor_wrap_main(argc, argv, envp);
#endif
}

[[gnu::noinline]] void leave_main(_pthread_cleanup_buffer* cleanup, int status) {
  _pthread_cleanup_pop(cleanup, 0);
  end_process(Exit::with_handlers(status));
}

struct Start {
  StartRoutine* routine;
  void* argument;
};

[[gnu::noinline]] Start enter_thread(_pthread_cleanup_buffer* cleanup, Thread* thread) {
  _pthread_cleanup_push(cleanup, leave_by_unwinding, nullptr);
  const Section section;
  // A signal handler may have run before us, and had the thread adopted.
  leave_thread(MONITOR_THREAD_RETURNED);
  local.end = 0;
  const Start start{thread->routine, thread->argument};
  thread->stack_bottom = cleanup;
  local.hidden_mask = thread->hidden_mask;
  local.ignored = thread->ignored;
  hide_reserved_signals();
  if (local.ignored) {
    release_slot(thread);
  } else {
    begin_thread(thread);
  }
  return start;
}

[[gnu::noinline]] void leave_returning_thread(_pthread_cleanup_buffer* cleanup) {
  leave_thread(MONITOR_THREAD_RETURNED);
  _pthread_cleanup_pop(cleanup, 0);
}

bool is_between(const char* first, const void* address, const char* last) {
  const auto at = reinterpret_cast<uintptr_t>(address);
  return reinterpret_cast<uintptr_t>(first) <= at && at <= reinterpret_cast<uintptr_t>(last);
}

}  // namespace

LIFELINE_EXPORT __attribute__((noinline)) int monitor_main(int argc, char** argv, char** envp) {
  FENCE(monitor_main_fence1);
  _pthread_cleanup_buffer cleanup;
  enter_main(&cleanup, argc, argv, envp);
  FENCE(monitor_main_fence2);
  const int status = process.main(argc, argv, envp);
  FENCE(monitor_main_fence3);
  leave_main(&cleanup, status);
  FENCE(monitor_main_fence4);
  return status;
}

LIFELINE_EXPORT __attribute__((noinline)) void* monitor_begin_thread(void* slot) {
  FENCE(monitor_thread_fence1);
  _pthread_cleanup_buffer cleanup;
  const Start start = enter_thread(&cleanup, static_cast<Thread*>(slot));
  FENCE(monitor_thread_fence2);
  void* result = start.routine(start.argument);
  FENCE(monitor_thread_fence3);
  leave_returning_thread(&cleanup);
  FENCE(monitor_thread_fence4);
  return result;
}

LIFELINE_EXPORT int monitor_unwind_process_bottom_frame(void* address) {
  return is_between(monitor_main_fence1, address, monitor_main_fence4);
}

LIFELINE_EXPORT int monitor_unwind_thread_bottom_frame(void* address) {
  return is_between(monitor_thread_fence1, address, monitor_thread_fence4);
}

LIFELINE_EXPORT int monitor_in_start_func_wide(void* address) {
  return monitor_unwind_process_bottom_frame(address) ||
         monitor_unwind_thread_bottom_frame(address);
}

LIFELINE_EXPORT int monitor_in_start_func_narrow(void* address) {
  return is_between(monitor_main_fence2, address, monitor_main_fence3) ||
         is_between(monitor_thread_fence2, address, monitor_thread_fence3);
}

}  // namespace lifeline::core
