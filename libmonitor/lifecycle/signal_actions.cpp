#include "libmonitor/lifecycle/signal_actions.hpp"

#include <new>

#include "libmonitor/lifecycle/real.hpp"
#include "libmonitor/lifecycle/signal_delivery.hpp"
#include "libmonitor/lifecycle/signal_mask.hpp"
#include "libmonitor/lifecycle/start.hpp"
#include "libmonitor/sys/futex.hpp"
#include "libmonitor/sys/sanitizer.hpp"
#include "libmonitor/sys/saved_errno.hpp"

namespace lifeline::core {

constinit std::atomic<sys::SignalBits> reserved_signals{0};

namespace {

// libc adds this flag to every action that it sets, on some processors.
constexpr int restorer_flag = 0x04000000;

// Written under `lock`. A delivery reads without it, and at worst pairs a handler with the mask and
// flags of the action that is replacing it.
struct Entry {
  std::atomic<sighandler_t> handler;
  std::atomic<sys::SignalBits> mask;
  std::atomic<const Claim*> claims;
  std::atomic<int> flags;
  bool client_nests;  // the client asked for SA_NODEFER
  bool set_by_program;

  ProgramAction action() const { return {handler, mask, flags}; }
  void set(const ProgramAction& action) {
    mask = action.mask;
    flags = action.flags;
    handler = action.handler;
  }
};

constinit Entry entries[sys::last_signal + 1]{};
constinit sys::Lock lock;

class Exclusive {
  sys::SignalsBlocked blocked_;
  sys::Locked locked_{lock};
};

struct sigaction action_for_kernel(int signal, const ProgramAction& program) {
  struct sigaction action = to_libc(program);
  const sys::SignalBits reserved = reserved_signals;
  const bool claimed = (reserved & sys::signal_bits(signal)) != 0;
  const bool fatal = program.handler == SIG_DFL && is_caught_by_default(signal);
  if (!claimed && !fatal && !program.is_function()) return action;

  action.sa_sigaction = on_signal;
  if (program.is_function() && !claimed) {
    action.sa_flags = (program.flags | SA_SIGINFO) & ~SA_RESETHAND;
    sys::bits_of(action.sa_mask) = mask_during_handler(program);
    return action;
  }
  // Go runs its code on stacks too small for a signal frame, and so demands SA_ONSTACK.
  const int stack_flag = program.is_function() ? program.flags & SA_ONSTACK : SA_ONSTACK;
  const int reap_flag = signal == SIGCHLD && program.handler == SIG_IGN ? SA_NOCLDWAIT : 0;
  const int defer_flag = entries[signal].client_nests ? SA_NODEFER : 0;
  action.sa_flags = SA_SIGINFO | SA_RESTART | stack_flag | reap_flag | defer_flag |
                    (program.flags & (SA_NOCLDSTOP | SA_NOCLDWAIT));
  sys::bits_of(action.sa_mask) = sys::all_signals & ~fault_signals;
  return action;
}

int install(int signal, struct sigaction* before = nullptr) {
  const struct sigaction action = action_for_kernel(signal, entries[signal].action());
  return MONITOR_REAL(sigaction)(signal, &action, before);
}

// An action that is not ours was set behind our back or needs no handler, and is the truth.
void show_program_action(struct sigaction& seen, const ProgramAction& action, bool set_by_program) {
  if (seen.sa_sigaction != on_signal) return;
  seen.sa_handler = action.handler;
  sys::bits_of(seen.sa_mask) = action.mask;
  seen.sa_flags = action.flags | (set_by_program ? seen.sa_flags & restorer_flag : 0);
  if (!set_by_program) seen.sa_restorer = nullptr;
}

// Takes over an action that the table does not know of, and applies the present claims to it.
void refresh(int signal) {
  struct sigaction current {};
  if (MONITOR_REAL(sigaction)(signal, nullptr, &current) != 0) return;
  if (current.sa_sigaction != on_signal) entries[signal].set(from_libc(current));
  install(signal);
}

// A vfork child has actions of its own, but shares the table. A fork child has its own already in
// its pthread_atfork handlers, which run before the core has taken it over.
bool owns_table() {
  if (is_own_process()) return true;
  if (local.fork != nullptr) unlock_actions_in_child();
  return local.fork != nullptr;
}

// Setting such an action again would pass through ThreadSanitizer, which then takes its own handler
// for the program's and cannot finish its report. The handler ends the process by a raw call
// anyway.
bool is_left_to_sanitizer(int signal) {
  struct sigaction current {};
  return sys::has_sanitizer() && (sys::signal_bits(signal) & fault_signals) != 0 &&
         MONITOR_REAL(sigaction)(signal, nullptr, &current) == 0 && current.sa_handler != SIG_DFL;
}

bool add_claim(Entry& entry, monitor_sighandler_t* handler) {
  for (const Claim* claim = entry.claims; claim != nullptr; claim = claim->next) {
    if (claim->handler == handler) return true;
  }
  void* memory = process.arena.allocate(sizeof(Claim));
  if (memory != nullptr) entry.claims = new (memory) Claim{handler, entry.claims};
  return memory != nullptr;
}

}  // namespace

ProgramAction from_libc(const struct sigaction& action) {
  return {action.sa_handler, sys::bits_of(action.sa_mask) & ~sys::signal_bits(SIGKILL, SIGSTOP),
          action.sa_flags};
}

struct sigaction to_libc(const ProgramAction& action) {
  struct sigaction result {};
  result.sa_handler = action.handler;
  sys::bits_of(result.sa_mask) = action.mask;
  result.sa_flags = action.flags;
  return result;
}

bool is_catchable(int signal) {
  const bool is_libcs = signal >= __SIGRTMIN && signal < __SIGRTMIN + 2;
  return signal >= 1 && signal <= sys::last_signal && signal != SIGKILL && signal != SIGSTOP &&
         !is_libcs;
}

bool is_caught_by_default(int signal) {
  return is_catchable(signal) &&
         (sys::signal_bits(signal) & (stop_signals | harmless_signals)) == 0;
}

void catch_fatal_signals() {
  const sys::SignalsBlocked blocked;
  note_program_use(blocked.before());
  for (int signal = 1; signal <= sys::last_signal; ++signal) {
    if (is_left_to_sanitizer(signal)) continue;
    // One call for the usual case, which is that the action is the default.
    struct sigaction before {};
    if (!is_caught_by_default(signal) || install(signal, &before) != 0) continue;
    if (before.sa_handler == SIG_DFL) continue;
    entries[signal].set(from_libc(before));
    install(signal);
  }
}

int program_sigaction(int signal, const struct sigaction* action, struct sigaction* before) {
  if (!is_catchable(signal)) return MONITOR_REAL(sigaction)(signal, action, before);
  Entry& entry = entries[signal];
  const bool changes_table = action != nullptr && owns_table();
  const ProgramAction wanted = changes_table ? from_libc(*action) : ProgramAction{};
  struct sigaction seen {};
  int result = 0;
  if (changes_table) {
    const Exclusive exclusive;
    const ProgramAction old = entry.action();
    // The program can hold our handler only from a raw system call, and then means "as before".
    if (action->sa_sigaction != on_signal) entry.set(wanted);
    result = install(signal, &seen);
    if (result != 0) entry.set(old);
    show_program_action(seen, old, entry.set_by_program);
    entry.set_by_program = true;
  } else {
    result = MONITOR_REAL(sigaction)(signal, action, &seen);
    show_program_action(seen, entry.action(), entry.set_by_program);
  }
  if (result == 0 && before != nullptr) *before = seen;
  return result;
}

ProgramAction take_program_action(int signal) {
  Entry& entry = entries[signal];
  ProgramAction action = entry.action();
  if ((action.flags & SA_RESETHAND) == 0 || !action.is_function()) return action;
  if (!is_own_process()) {
    bypass_handler(signal, SIG_DFL);
    return action;
  }
  const sys::SavedErrno saved;
  const Exclusive exclusive;
  action = entry.action();
  if ((action.flags & SA_RESETHAND) != 0 && action.is_function()) {
    entry.handler = SIG_DFL;
    install(signal);
  }
  return action;
}

const Claim* claims_on(int signal) { return entries[signal].claims; }

sys::SignalBits handled_signals() {
  sys::SignalBits handled = 0;
  sys::for_each_signal(sys::all_signals, [&](int signal) {
    if (entries[signal].action().is_function()) handled |= sys::signal_bits(signal);
  });
  return handled;
}

sys::SignalBits ignored_reserved_signals() {
  sys::SignalBits ignored = 0;
  sys::for_each_signal(reserved_signals, [&](int signal) {
    if (entries[signal].handler == SIG_IGN) ignored |= sys::signal_bits(signal);
  });
  return ignored;
}

void bypass_handler(int signal, sighandler_t disposition) {
  // The kernel's structure begins with the handler, and all else may be zero.
  const sighandler_t action[4] = {disposition};
  sys::call(SYS_rt_sigaction, signal, action, nullptr, sizeof(sys::SignalBits));
}

void restore_handler(int signal) {
  const sys::SavedErrno saved;
  install(signal);
}

bool is_free_for_shootdown(int signal) {
  struct sigaction current {};
  return !is_used_by_program(signal) && entries[signal].handler == SIG_DFL &&
         MONITOR_REAL(sigaction)(signal, nullptr, &current) == 0 &&
         current.sa_sigaction == on_signal;
}

void unlock_actions_in_child() { lock.reset(); }

LIFELINE_EXPORT int monitor_sigaction(int signal, monitor_sighandler_t* handler, int /*flags*/,
                                      struct sigaction* action) {
  if (!is_catchable(signal) || handler == nullptr || !is_active() || !is_own_process()) return -1;
  const sys::SavedErrno saved;
  {
    const Exclusive exclusive;
    Entry& entry = entries[signal];
    if (!add_claim(entry, handler)) return -1;
    entry.client_nests = action != nullptr && (action->sa_flags & SA_NODEFER) != 0;
    const sys::SignalBits bit = sys::signal_bits(signal);
    const bool is_new = (reserved_signals.fetch_or(bit) & bit) == 0;
    refresh(signal);
    // The mask during each of the program's handlers depends on what is reserved.
    if (is_new) sys::for_each_signal(handled_signals() & ~bit, refresh);
  }
  // In a client's handler every signal is blocked, and not by the program.
  if (!local.in_client_handler) hide_reserved_signals();
  return 0;
}

}  // namespace lifeline::core
