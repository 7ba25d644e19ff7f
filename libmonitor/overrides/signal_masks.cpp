// The ways to change a thread's signal mask.
#include <sys/signalfd.h>

#include "libmonitor/lifecycle/signal_mask.hpp"
#include "libmonitor/overrides/shim.hpp"

namespace lifeline::core {
namespace {

int change_mask(auto call, int how, const sigset_t* set, sigset_t* before) {
  return change_program_mask(call.real, how, set, before);
}

// BSD's masks are the first 32 bits of a set.
template <int how>
int change_bsd_mask(auto /*call*/, int mask = 0) {
  const sigset_t set = sys::to_sigset(static_cast<unsigned>(mask));
  sigset_t before{};
  change_program_mask(how, &set, &before);
  return static_cast<int>(sys::bits_of(before));
}

template <int how>
int change_one(auto /*call*/, int signal) {
  sigset_t set{};
  if (sigaddset(&set, signal) != 0) return -1;
  return change_program_mask(how, &set, nullptr);
}

// A read from the descriptor would take a client's signal past every handler.
int open_signal_file(auto call, int file, const sigset_t* set, int flags) {
  if (set == nullptr) return call(file, set, flags);
  sigset_t without_ours = *set;
  note_program_use(sys::bits_of(without_ours));
  sys::bits_of(without_ours) &= ~reserved_signals;
  return call(file, &without_ours, flags);
}

}  // namespace
}  // namespace lifeline::core

LIFELINE_SHIM(pthread_sigmask, 3, change_mask)
// clang-format off
LIFELINE_OVERRIDES(
  (sigprocmask, 3, change_mask)
  (sigblock,    1, change_bsd_mask<SIG_BLOCK>)
  (sigsetmask,  1, change_bsd_mask<SIG_SETMASK>)
  (sighold,     1, change_one<SIG_BLOCK>)
  (sigrelse,    1, change_one<SIG_UNBLOCK>)
  (signalfd,    3, open_signal_file))
// The linker warns of any use of this one, so the archive must not refer to it.
LIFELINE_SHARED_OVERRIDES((siggetmask, 0, change_bsd_mask<SIG_BLOCK>))
// clang-format on

LIFELINE_EXPORT int monitor_real_sigprocmask(int how, const sigset_t* set, sigset_t* before) {
  return MONITOR_REAL(sigprocmask)(how, set, before);
}

LIFELINE_EXPORT int monitor_real_pthread_sigmask(int how, const sigset_t* set, sigset_t* before) {
  return MONITOR_REAL(pthread_sigmask)(how, set, before);
}
