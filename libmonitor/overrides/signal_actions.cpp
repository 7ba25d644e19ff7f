// The ways to set a signal's action. libc builds the older ones on its sigaction from within, so
// here they are built on ours.
#include "libmonitor/lifecycle/signal_actions.hpp"

#include "libmonitor/lifecycle/signal_mask.hpp"
#include "libmonitor/overrides/shim.hpp"

extern "C" {
int __sigaction(int, const struct sigaction*, struct sigaction*);
sighandler_t bsd_signal(int, sighandler_t) noexcept;
}

namespace lifeline::core {
namespace {

// The signals for which siginterrupt has turned restarting off.
constinit std::atomic<sys::SignalBits> interrupting{0};

int set_action(auto /*call*/, auto... arguments) { return program_sigaction(arguments...); }

sighandler_t set_handler(int signal, sighandler_t handler, sys::SignalBits mask, int flags) {
  struct sigaction action {};
  action.sa_handler = handler;
  sys::bits_of(action.sa_mask) = mask;
  action.sa_flags = flags;
  struct sigaction before {};
  return program_sigaction(signal, &action, &before) == 0 ? before.sa_handler : SIG_ERR;
}

// libc gives the right error for each bad argument.
bool is_refused(int signal, sighandler_t handler = SIG_DFL) {
  return !is_catchable(signal) || handler == SIG_ERR;
}

sighandler_t set_bsd_handler(auto call, int signal, sighandler_t handler) {
  if (is_refused(signal, handler)) return call(signal, handler);
  const sys::SignalBits bit = sys::signal_bits(signal);
  return set_handler(signal, handler, bit, (interrupting & bit) != 0 ? 0 : SA_RESTART);
}

sighandler_t set_sysv_handler(auto call, int signal, sighandler_t handler) {
  if (is_refused(signal, handler)) return call(signal, handler);
  return set_handler(signal, handler, 0, SA_RESETHAND | SA_NODEFER);
}

sighandler_t set_or_hold(auto call, int signal, sighandler_t handler) {
  if (is_refused(signal, handler)) return call(signal, handler);
  struct sigaction before {};
  if (handler == SIG_HOLD) {
    program_sigaction(signal, nullptr, &before);
  } else {
    before.sa_handler = set_handler(signal, handler, 0, 0);
  }
  const sigset_t just_this = sys::to_sigset(sys::signal_bits(signal));
  sigset_t mask{};
  change_program_mask(handler == SIG_HOLD ? SIG_BLOCK : SIG_UNBLOCK, &just_this, &mask);
  return sigismember(&mask, signal) == 1 ? SIG_HOLD : before.sa_handler;
}

int ignore(auto call, int signal) {
  if (is_refused(signal)) return call(signal);
  return set_handler(signal, SIG_IGN, 0, 0) == SIG_ERR ? -1 : 0;
}

int set_interrupting(auto call, int signal, int interrupts) {
  if (is_refused(signal)) return call(signal, interrupts);
  struct sigaction action {};
  program_sigaction(signal, nullptr, &action);
  if (interrupts != 0) {
    interrupting |= sys::signal_bits(signal);
    action.sa_flags &= ~SA_RESTART;
  } else {
    interrupting &= ~sys::signal_bits(signal);
    action.sa_flags |= SA_RESTART;
  }
  return program_sigaction(signal, &action, nullptr);
}

}  // namespace
}  // namespace lifeline::core

LIFELINE_SHIM(sigaction, 3, set_action)
// clang-format off
LIFELINE_OVERRIDES(
  (signal,        2, set_bsd_handler)
  (bsd_signal,    2, set_bsd_handler)
  (ssignal,       2, set_bsd_handler)
  (sysv_signal,   2, set_sysv_handler)
  (__sysv_signal, 2, set_sysv_handler)
  (sigset,        2, set_or_hold)
  (sigignore,     1, ignore)
  (siginterrupt,  2, set_interrupting))
LIFELINE_SHARED_OVERRIDES((__sigaction, 3, set_action))
// clang-format on

#ifndef MONITOR_STATIC

// BSD's interface, which libc keeps only for programs that were built before its version 2.21.
struct SignalVector {
  sighandler_t handler;
  unsigned mask;
  int flags;
};
extern "C" int sigvec(int, const SignalVector*, SignalVector*);

namespace lifeline::core {
namespace {

// In BSD's order; its second flag means the opposite of SA_RESTART.
constexpr unsigned vector_flags[] = {SA_ONSTACK, SA_RESTART, SA_RESETHAND};
constexpr int vector_interrupt = 2;

int set_vector(auto /*call*/, int signal, const SignalVector* vector, SignalVector* before) {
  struct sigaction action {};
  struct sigaction old {};
  if (vector != nullptr) {
    action.sa_handler = vector->handler;
    sys::bits_of(action.sa_mask) = vector->mask;
    for (int bit = 0; bit < 3; ++bit) {
      if (((vector->flags ^ vector_interrupt) >> bit & 1) != 0)
        action.sa_flags |= vector_flags[bit];
    }
  }
  if (program_sigaction(signal, vector != nullptr ? &action : nullptr, &old) != 0) return -1;
  if (before == nullptr) return 0;
  *before = {old.sa_handler, static_cast<unsigned>(sys::bits_of(old.sa_mask)), vector_interrupt};
  for (int bit = 0; bit < 3; ++bit) {
    if ((old.sa_flags & vector_flags[bit]) != 0) before->flags ^= 1 << bit;
  }
  return 0;
}

}  // namespace
}  // namespace lifeline::core

LIFELINE_VERSIONED_OVERRIDES((sigvec, 3, LIFELINE_GLIBC_BASE, "@", old_sigvec, set_vector))

#endif
