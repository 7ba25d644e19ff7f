#pragma once

#include <linux/futex.h>

#include <atomic>
#include <climits>

#include "libmonitor/sys/clock.hpp"
#include "libmonitor/sys/syscall.hpp"

namespace lifeline::sys {

// Sleeps while `word` holds `expected`, for at most that many nanoseconds. May wake for no reason.
template <class T>
void futex_wait(const std::atomic<T>& word, T expected, int64_t nanoseconds) {
  static_assert(sizeof word == 4);
  const timespec timeout = to_timespec(nanoseconds);
  call(SYS_futex, &word, FUTEX_WAIT_PRIVATE, expected, &timeout);
}

template <class T>
void futex_wake(const std::atomic<T>& word, int waiters = INT_MAX) {
  call(SYS_futex, &word, FUTEX_WAKE_PRIVATE, waiters);
}

// A lock that the program cannot see. Not recursive: where a signal handler may take it too, hold
// it with signals blocked.
class Lock {
 public:
  void lock() {
    State seen = State::free;
    if (state_.compare_exchange_strong(seen, State::held)) return;
    while (state_.exchange(State::awaited) != State::free) {
      futex_wait(state_, State::awaited, nanoseconds_per_second);
    }
  }

  void unlock() {
    if (state_.exchange(State::free) == State::awaited) futex_wake(state_, 1);
  }

  // For a fork child, which may inherit the lock from a thread that it does not have.
  void reset() { state_ = State::free; }

 private:
  enum class State { free, held, awaited };
  std::atomic<State> state_{State::free};
};

class Locked {
 public:
  explicit Locked(Lock& lock) : lock_(lock) { lock_.lock(); }
  ~Locked() { lock_.unlock(); }
  Locked(const Locked&) = delete;
  Locked& operator=(const Locked&) = delete;

 private:
  Lock& lock_;
};

}  // namespace lifeline::sys
