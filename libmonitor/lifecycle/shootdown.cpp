#include "libmonitor/lifecycle/shootdown.hpp"

#include <cstdlib>

#include "libmonitor/lifecycle/dispatch.hpp"
#include "libmonitor/lifecycle/own_stack.hpp"
#include "libmonitor/lifecycle/signal_actions.hpp"
#include "libmonitor/lifecycle/signal_mask.hpp"
#include "libmonitor/lifecycle/thread.hpp"
#include "libmonitor/sys/debugger.hpp"
#include "libmonitor/sys/futex.hpp"

namespace lifeline::core {
namespace {

// How long no thread may make progress before the rest are given up on. A thread inside init_thread
// gets longer, but not for ever: it may be waiting for a lock of the exiting thread.
constexpr int64_t patience = sys::nanoseconds_per_second;
constexpr int64_t patience_with_init = 10 * patience;
constexpr int64_t delay_before_reminder = patience / 100;

// libc keeps this signal to itself, for setuid: through libc a program can neither block it, nor
// catch it, nor wait for it. It stands in where the program has a use for the shootdown signal, so
// that the program's masks and actions can stay exactly as it set them.
constexpr int libc_signal = 33;

constinit int shootdown_signal = 0;
constinit std::atomic<bool> someone_waits{false};
constinit std::atomic<int64_t> last_progress{0};

// libc refuses to change its own signal's action, so this goes to the kernel.
struct KernelAction {
  void (*handler)(int, siginfo_t*, void*);
  unsigned long flags;
  void* restorer;
  sys::SignalBits mask;
};
constinit KernelAction libc_action{};

void on_libc_signal(int signal, siginfo_t* info, void* context) {
  if (is_shootdown(*info)) {
    ++local.own_signals;
    on_own_stack_in_handler(context, answer_shootdown);
  } else {
    libc_action.handler(signal, info, context);
  }
}

// libc has set its handler by the time a second thread exists.
void share_libc_signal() {
  KernelAction action{};
  sys::call(SYS_rt_sigaction, libc_signal, nullptr, &action, sizeof action.mask);
  if (action.handler == on_libc_signal) return;
  libc_action = action;
  action.handler = on_libc_signal;
  action.flags |= SA_ONSTACK | SA_RESTART;
  action.mask = sys::all_signals & ~fault_signals;
  sys::call(SYS_rt_sigaction, libc_signal, &action, nullptr, sizeof action.mask);
}

// A thread that is gone, through a raw system call, is not waited for.
void send(Thread& thread, ThreadState asked, int signal) {
  if (signal == libc_signal) share_libc_signal();
  siginfo_t info{};
  info.si_signo = signal;
  info.si_code = SI_QUEUE;
  info.si_pid = process.pid;
  info.si_value.sival_ptr = &process;
  if (sys::call(SYS_rt_tgsigqueueinfo, process.pid, thread.tid.load(), signal, &info) == -ESRCH) {
    thread.state.compare_exchange_strong(asked, ThreadState::abandoned);
  }
}

// Waits until a thread that was asked to leave the state `asked` is through with its callback.
void await(Thread& thread, ThreadState asked, int signal) {
  bool reminded = signal == libc_signal;
  for (;;) {
    ThreadState state = thread.state;
    int64_t wait = patience;
    if (state == asked || state == ThreadState::starting) {
      const int64_t silence = sys::now() - last_progress;
      const int64_t limit = state == asked ? patience : patience_with_init;
      // The thread may have blocked the first signal in a way that the core cannot see.
      if (state == asked && !reminded && silence >= delay_before_reminder) {
        reminded = true;
        send(thread, asked, libc_signal);
        sys::futex_wait(thread.state, state, delay_before_reminder);
        continue;
      }
      if (silence >= limit) {
        if (!thread.state.compare_exchange_strong(state, ThreadState::abandoned)) continue;
        sys::say("monitor: giving up on thread ", thread.number, " (tid ", thread.tid.load(),
                 "), which does not answer; it gets no more callbacks");
        return;
      }
      wait = (reminded || state != asked ? limit : delay_before_reminder) - silence;
    } else if (state != ThreadState::finishing) {
      return;
    }
    sys::futex_wait(thread.state, state, wait);
  }
}

void move_threads_out_of(ThreadState asked) {
  someone_waits = true;
  const int signal = is_free_for_shootdown(shootdown_signal) ? shootdown_signal : libc_signal;
  debug("signalling the other threads with signal ", signal);
  for (Thread* thread = first_slot(); thread != nullptr; thread = thread->next) {
    if (thread != local.thread && thread->state == asked) send(*thread, asked, signal);
  }
  last_progress = sys::now();
  for (Thread* thread = first_slot(); thread != nullptr; thread = thread->next) {
    if (thread != local.thread) await(*thread, asked, signal);
  }
  someone_waits = false;
}

}  // namespace

void choose_shootdown_signal(const char* setting) {
  shootdown_signal = SIGRTMIN + 8;
  if (setting == nullptr || *setting == '\0') return;
  char* rest = nullptr;
  const long number = strtol(setting, &rest, 10);
  while (*rest == ' ' || *rest == '\t' || *rest == '\r' || *rest == '\n') ++rest;
  if (*rest == '\0' && number == static_cast<int>(number) &&
      is_caught_by_default(static_cast<int>(number))) {
    shootdown_signal = static_cast<int>(number);
  } else {
    sys::say("monitor: MONITOR_SHOOTDOWN_SIGNAL=", setting,
             " is not the number of a signal that can be caught and ends a process; using ",
             shootdown_signal);
  }
}

void hide_shootdown_from_debugger() {
  if (sys::has_debugger()) shootdown_signal = libc_signal;
}

void shoot_down_threads() { move_threads_out_of(ThreadState::live); }

void revive_threads() { move_threads_out_of(ThreadState::suspended); }

void announce_change(Thread& thread) {
  if (!someone_waits) return;
  last_progress = sys::now();
  // Nobody waits for the step into a callback, only for the step out of it.
  const ThreadState state = thread.state;
  if (state != ThreadState::finishing && state != ThreadState::starting) {
    sys::futex_wake(thread.state);
  }
}

bool is_shootdown(const siginfo_t& info) {
  return info.si_code == SI_QUEUE && info.si_value.sival_ptr == &process &&
         info.si_pid == process.pid;
}

void answer_shootdown() {
  if (local.section_depth == 0) follow_process();
}

LIFELINE_EXPORT int monitor_broadcast_signal(int signal) {
  if (!is_catchable(signal)) return -1;
  if (!is_own_process()) return 0;
  for (Thread* thread = first_slot(); thread != nullptr; thread = thread->next) {
    if (thread != local.thread && thread->state == ThreadState::live) {
      sys::call(SYS_tgkill, process.pid, thread->tid.load(), signal);
    }
  }
  return 0;
}

}  // namespace lifeline::core
