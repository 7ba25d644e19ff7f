// Tells one listener, the causal profiler, where threads wait for each other and wake each other.
// The pthread, OpenMP and signal wrappers call it whichever sources are being recorded.
#pragma once

#include "callbacks/trace/recorder/slot.hpp"

namespace lifeline::trace {

struct SyncCall {
  // `site` is the call's place in the program, or null.
  SyncCall(const void* site) : site(site) {}
  SyncCall(const void* site, bool (*wakes)(const void*), const void* object)
      : site(site), wakes_(wakes), object_(object) {}

  // False if the call is sure to end no wait. Ask once, and last thing before the call.
  bool may_wake() const { return wakes_ == nullptr || wakes_(object_); }

  const void* site;

 private:
  bool (*wakes_)(const void* object) = nullptr;
  const void* object_ = nullptr;
};

// All three are required and must keep errno. They run on any thread, also one that never had
// `thread_begin`, and in the program's signal handlers; `inside_sync_call()` is true meanwhile.
struct BlockingHooks {
  // The call may block. It may wake others too: a barrier does, and so does a condition wait.
  void (*before_block)(const SyncCall&);
  // Follows each `before_block`, also on cancellation, unless the thread ends as an idle OpenMP
  // worker. `waited` is whether the call blocked until another thread let it go on: it is false
  // for a free lock, a timeout, an error, and a signal from outside the process.
  void (*after_block)(bool waited);
  // The call may let another thread go on.
  void (*before_wake)(const SyncCall&);
};

// Set it once, from a `configure` hook.
[[gnu::visibility("hidden")]] inline constinit const BlockingHooks* blocking_hooks = nullptr;

[[gnu::visibility("hidden")]] inline constinit thread_local bool in_sync_call = false;

// For a sampler's handler. Only ever true while there are hooks: a plain profile wants the time
// that is spent in locks.
inline bool inside_sync_call() { return in_sync_call; }

// The rest is for the wrappers. Only a thread's outermost call reaches the hooks.

// True if `end_sync_call` or `end_blocking` has to follow.
inline bool begin_sync_call(void (*BlockingHooks::*hook)(const SyncCall&), const SyncCall& call) {
  if (blocking_hooks == nullptr || in_sync_call || this_thread.unobserved != 0) return false;
  in_sync_call = true;
  (blocking_hooks->*hook)(call);
  return true;
}

inline void end_sync_call() { in_sync_call = false; }
inline void resume_sync_call() { in_sync_call = blocking_hooks != nullptr; }

inline bool begin_blocking(const SyncCall& call) {
  return begin_sync_call(&BlockingHooks::before_block, call);
}

inline void end_blocking(bool waited) {
  blocking_hooks->after_block(waited);
  end_sync_call();
}

// Surrounds a call that may wake another thread.
class Waking {
 public:
  explicit Waking(const SyncCall& call)
      : hooked_(begin_sync_call(&BlockingHooks::before_wake, call)) {}
  ~Waking() {
    if (hooked_) end_sync_call();
  }
  Waking(const Waking&) = delete;
  Waking& operator=(const Waking&) = delete;

 private:
  bool hooked_;
};

// Precedes a call that may wake another thread, but may also run the program's code.
inline void announce_wake(const void* site = nullptr) { const Waking waking(site); }

}  // namespace lifeline::trace
