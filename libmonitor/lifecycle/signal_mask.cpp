#include "libmonitor/lifecycle/signal_mask.hpp"

#include "libmonitor/lifecycle/real.hpp"

namespace lifeline::core {

constinit std::atomic<sys::SignalBits> used_signals{0};

int change_mask_around_reserved(MaskFunction* real, int how, const sigset_t* set,
                                sigset_t* before) {
  // A client's handler changes its own mask, which ends with it.
  if (local.in_client_handler) return real(how, set, before);
  const sys::SignalBits reserved = reserved_signals;
  const sys::SignalBits hidden_before = local.hidden_mask;
  sigset_t for_kernel;
  if (set != nullptr) {
    for_kernel = *set;
    set = &for_kernel;
    const sys::SignalBits named = sys::bits_of(for_kernel) & reserved;
    // Set first: a signal that was held back arrives as soon as the real call opens it.
    if (how == SIG_SETMASK) local.hidden_mask = named;
    if (how == SIG_BLOCK) local.hidden_mask |= named;
    if (how == SIG_UNBLOCK) local.hidden_mask &= ~named;
    if (how != SIG_UNBLOCK) sys::bits_of(for_kernel) &= ~reserved;
  }
  const int result = real(how, set, before);
  if (result == 0 && before != nullptr) {
    sys::bits_of(*before) = (sys::bits_of(*before) & ~reserved) | hidden_before;
  }
  return result;
}

int change_program_mask(int how, const sigset_t* set, sigset_t* before) {
  return change_program_mask(MONITOR_REAL(pthread_sigmask), how, set, before);
}

void hide_reserved_signals() {
  const sys::SignalBits reserved = reserved_signals;
  if (reserved == 0) return;
  const sys::SignalBits blocked = sys::change_signal_mask(SIG_BLOCK, 0) & reserved;
  if (blocked == 0) return;
  local.hidden_mask |= blocked;
  sys::change_signal_mask(SIG_UNBLOCK, blocked);
}

sys::SignalBits hidden_mask_for_new_thread([[maybe_unused]] const pthread_attr_t* attributes) {
#if __GLIBC_PREREQ(2, 32)
  sigset_t own_mask;
  if (attributes != nullptr && pthread_attr_getsigmask_np(attributes, &own_mask) == 0) {
    note_program_use(sys::bits_of(own_mask));
    return 0;
  }
#endif
  return local.hidden_mask;
}

sys::SignalBits mask_during_handler(const ProgramAction& action) {
  const sys::SignalBits reserved = reserved_signals;
  // An alternate stack may have no room for a second signal frame.
  if ((action.flags & SA_ONSTACK) != 0) return action.mask | (reserved & ~fault_signals);
  return action.mask & ~reserved;
}

MaskDuringWait::MaskDuringWait(const sigset_t*& mask) {
  if (mask == nullptr) return;
  note_program_use(sys::bits_of(*mask));
  const sys::SignalBits reserved = reserved_signals;
  if (reserved == 0) return;
  copy_ = *mask;
  local.hidden_mask = sys::bits_of(copy_) & reserved;
  sys::bits_of(copy_) &= ~reserved;
  mask = &copy_;
}

InheritableSignals::InheritableSignals() {
  if (reserved_ == 0) return;
  mask_before_ = sys::change_signal_mask(SIG_BLOCK, local.hidden_mask);
  const sys::SignalBits blocked_by_us = mask_before_ & reserved_ & ~local.hidden_mask;
  if (blocked_by_us != 0) sys::change_signal_mask(SIG_UNBLOCK, blocked_by_us);
  ignored_ = ignored_reserved_signals();
  sys::for_each_signal(ignored_, [](int signal) { bypass_handler(signal, SIG_IGN); });
}

void InheritableSignals::give_up() const {
  sys::for_each_signal(ignored_, restore_handler);
  sys::change_signal_mask(SIG_UNBLOCK, reserved_);
}

InheritableSignals::~InheritableSignals() {
  if (reserved_ == 0) return;
  sys::for_each_signal(ignored_, restore_handler);
  sys::change_signal_mask(SIG_SETMASK, mask_before_);
}

}  // namespace lifeline::core
