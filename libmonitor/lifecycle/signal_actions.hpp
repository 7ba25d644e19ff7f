// Who wants which signal. The program sets and reads its actions in a table of ours; the kernel
// holds our handler wherever the program has one, a client has one, or the default is fatal.
#pragma once

#include "libmonitor/lifecycle/state.hpp"

#pragma GCC visibility push(hidden)
namespace lifeline::core {

// The kernel kills a thread that causes one of these while it is blocked.
inline constexpr sys::SignalBits fault_signals =
    sys::signal_bits(SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGSYS);
inline constexpr sys::SignalBits stop_signals = sys::signal_bits(SIGTSTP, SIGTTIN, SIGTTOU);
inline constexpr sys::SignalBits harmless_signals =
    sys::signal_bits(SIGCHLD, SIGCONT, SIGURG, SIGWINCH);

using Handler = void (*)(int, siginfo_t*, void*);

struct ProgramAction {
  sighandler_t handler;
  sys::SignalBits mask;
  int flags;

  bool is_function() const { return handler != SIG_DFL && handler != SIG_IGN; }
};

ProgramAction from_libc(const struct sigaction& action);
struct sigaction to_libc(const ProgramAction& action);

// A client's handler. The list of one signal's claims only grows at its head.
struct Claim {
  monitor_sighandler_t* handler;
  const Claim* next;
};

// The signals that clients have claimed.
extern constinit std::atomic<sys::SignalBits> reserved_signals;

bool is_catchable(int signal);

// Whether the core catches the signal while the program leaves it at its default.
bool is_caught_by_default(int signal);

void catch_fatal_signals();

// sigaction, as the program sees it.
int program_sigaction(int signal, const struct sigaction* action, struct sigaction* before);

// The action for a signal that is being delivered. Applies SA_RESETHAND.
ProgramAction take_program_action(int signal);

const Claim* claims_on(int signal);

// The signals for which the program has a handler.
sys::SignalBits handled_signals();

// Those reserved signals that the program has set to SIG_IGN.
sys::SignalBits ignored_reserved_signals();

// Gives the kernel SIG_IGN or SIG_DFL for a moment, and then our handler again.
void bypass_handler(int signal, sighandler_t disposition);
void restore_handler(int signal);

// Whether the shootdown can use the signal without the program seeing it or losing it.
bool is_free_for_shootdown(int signal);

void unlock_actions_in_child();

}  // namespace lifeline::core
#pragma GCC visibility pop
