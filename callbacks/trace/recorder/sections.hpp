// The two kinds of critical section on the recorder's slow paths. Both may be nested.
#pragma once

#include <optional>
#include <utility>

#include "callbacks/trace/recorder/source.hpp"
#include "libmonitor/sys/futex.hpp"
#include "libmonitor/sys/saved_errno.hpp"
#include "libmonitor/sys/signal_mask.hpp"

namespace lifeline::trace {

// No signal handler runs on this thread, and errno is kept. If the program has replaced a libc
// function that we call here, what that tries to record is dropped.
class Uninterrupted {
 public:
  Uninterrupted() {
    if (this_thread.uninterrupted) return;
    blocked_.emplace();
    this_thread.uninterrupted = true;
  }
  ~Uninterrupted() { this_thread.uninterrupted = !blocked_; }
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;

 private:
  std::optional<sys::SignalsBlocked> blocked_;
  sys::SavedErrno saved_errno_;
  Unobserved unobserved_;
};

// Guards the process's stream and tables. Never take the loader's lock while holding this one.
class ProcessLock {
 public:
  ProcessLock();
  ~ProcessLock();
  ProcessLock(const ProcessLock&) = delete;
  ProcessLock& operator=(const ProcessLock&) = delete;

 private:
  Uninterrupted uninterrupted_;
  bool nested_ = this_thread.holds_lock;
};

}  // namespace lifeline::trace
