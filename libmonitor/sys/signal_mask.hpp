// Signal sets as the kernel has them: one word, with bit 0 for signal 1.
#pragma once

#include <csignal>
#include <cstdint>

#include "libmonitor/sys/syscall.hpp"

namespace lifeline::sys {

using SignalBits = uint64_t;

inline constexpr int last_signal = 64;
inline constexpr SignalBits all_signals = ~SignalBits{0};

template <class... Signals>
constexpr SignalBits signal_bits(Signals... signals) {
  return ((SignalBits{1} << (signals - 1)) | ...);
}

template <class Visit>
void for_each_signal(SignalBits bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(__builtin_ctzl(bits) + 1);
}

// The kernel reads and writes only this word of a sigset_t.
inline auto& bits_of(sigset_t& set) { return set.__val[0]; }
inline SignalBits bits_of(const sigset_t& set) { return set.__val[0]; }

inline sigset_t to_sigset(SignalBits bits) {
  sigset_t set{};
  bits_of(set) = bits;
  return set;
}

// Returns the mask as it was.
inline SignalBits change_signal_mask(int how, SignalBits bits) {
  SignalBits before = 0;
  call(SYS_rt_sigprocmask, how, &bits, &before, sizeof bits);
  return before;
}

class SignalsBlocked {
 public:
  SignalsBlocked() : before_(change_signal_mask(SIG_BLOCK, all_signals)) {}
  ~SignalsBlocked() { change_signal_mask(SIG_SETMASK, before_); }
  SignalsBlocked(const SignalsBlocked&) = delete;
  SignalsBlocked& operator=(const SignalsBlocked&) = delete;

  SignalBits before() const { return before_; }

 private:
  SignalBits before_;
};

}  // namespace lifeline::sys
