// The program's signal masks. They reach the kernel unchanged, except that the signals which
// clients have reserved stay open: whether the program has "blocked" those is kept per thread.
#pragma once

#include <pthread.h>

#include "libmonitor/lifecycle/signal_actions.hpp"

#pragma GCC visibility push(hidden)
namespace lifeline::core {

// Signals that the program has ever blocked or waited for.
extern constinit std::atomic<sys::SignalBits> used_signals;

inline void note_program_use(sys::SignalBits bits) {
  if ((bits & ~used_signals.load(std::memory_order_relaxed)) != 0) used_signals |= bits;
}

inline bool is_used_by_program(int signal) {
  return (used_signals & sys::signal_bits(signal)) != 0;
}

using MaskFunction = int(int, const sigset_t*, sigset_t*);

int change_mask_around_reserved(MaskFunction* real, int how, const sigset_t* set, sigset_t* before);

// sigprocmask or pthread_sigmask, as the program sees it.
inline int change_program_mask(MaskFunction* real, int how, const sigset_t* set, sigset_t* before) {
  if (set != nullptr && how != SIG_UNBLOCK) note_program_use(sys::bits_of(*set));
  if (reserved_signals.load(std::memory_order_relaxed) == 0) return real(how, set, before);
  return change_mask_around_reserved(real, how, set, before);
}

// With pthread_sigmask's result.
int change_program_mask(int how, const sigset_t* set, sigset_t* before);

// Opens the reserved signals that this thread really blocks, and remembers them as blocked.
void hide_reserved_signals();

sys::SignalBits hidden_mask_for_new_thread(const pthread_attr_t* attributes);

// What to block, besides the signal itself, while a handler of the program runs.
sys::SignalBits mask_during_handler(const ProgramAction& action);

// The mask that a wait such as ppoll puts in force until it returns.
class MaskDuringWait {
 public:
  // May point `mask` at a copy.
  explicit MaskDuringWait(const sigset_t*& mask);
  ~MaskDuringWait() { local.hidden_mask = hidden_before_; }
  MaskDuringWait(const MaskDuringWait&) = delete;
  MaskDuringWait& operator=(const MaskDuringWait&) = delete;

 private:
  sys::SignalBits hidden_before_ = local.hidden_mask;
  sigset_t copy_;
};

// A new program inherits the kernel's mask and ignored signals, so while this lives they are what
// the program believes them to be.
class InheritableSignals {
 public:
  InheritableSignals();
  ~InheritableSignals();
  InheritableSignals(const InheritableSignals&) = delete;
  InheritableSignals& operator=(const InheritableSignals&) = delete;

  // In place of the destructor, when a handler jumps out and brings a mask of its own.
  void give_up() const;

 private:
  sys::SignalBits reserved_ = reserved_signals;
  sys::SignalBits ignored_ = 0;
  sys::SignalBits mask_before_ = 0;
};

}  // namespace lifeline::core
#pragma GCC visibility pop
