// Calling clients so that the program does not notice.
#pragma once

#include <pthread.h>

#include "libmonitor/lifecycle/clients.hpp"
#include "libmonitor/sys/cleanup.hpp"
#include "libmonitor/sys/saved_errno.hpp"

namespace lifeline::core {

// Acts on what a Section has put off.
void catch_up();

// The program's signal handlers run wherever the thread is, and may leave by siglongjmp. So what
// the following scopes change, they put back on that way out too.

// A stretch that the shootdown and fatal signals from outside do not cut into. They take effect
// when the outermost one ends.
class Section {
 public:
  Section() {
    ++local.section_depth;
    std::atomic_signal_fence(std::memory_order_seq_cst);
  }

 private:
  struct Leave {
    uint8_t depth = local.section_depth;

    void operator()() const {
      std::atomic_signal_fence(std::memory_order_seq_cst);
      local.section_depth = depth;
      std::atomic_signal_fence(std::memory_order_seq_cst);
      if (depth == 0) catch_up();
    }
  };
  sys::Finally<Leave> leave_{{}};
};

// A client may call cancellation points, but a cancellation must not unwind through the core.
class CancellationOff {
 public:
  CancellationOff() { pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &before_); }

 private:
  struct Restore {
    const int* before;

    // A request that came meanwhile must be acted on by pthread_setcanceltype: glibc's
    // pthread_setcancelstate would not make the thread's result PTHREAD_CANCELED.
    void operator()() const {
      if (*before != PTHREAD_CANCEL_ENABLE) return;
      int type = PTHREAD_CANCEL_DEFERRED;
      pthread_setcanceltype(PTHREAD_CANCEL_DEFERRED, &type);
      pthread_setcancelstate(PTHREAD_CANCEL_ENABLE, nullptr);
      if (type != PTHREAD_CANCEL_DEFERRED) pthread_setcanceltype(type, nullptr);
    }
  };
  int before_ = PTHREAD_CANCEL_DISABLE;
  sys::Finally<Restore> restore_{{&before_}};
};

// Surrounds every call into a client.
class CallbackScope {
 public:
  // Every process maps the core, and pays for its size.
  [[gnu::noinline]] CallbackScope() { ++local.callback_depth; }
  [[gnu::noinline]] ~CallbackScope() = default;

 private:
  struct Leave {
    uint8_t depth = local.callback_depth;

    void operator()() const { local.callback_depth = depth; }
  };
  sys::SavedErrno errno_;
  CancellationOff cancellation_;
  Section section_;
  sys::Finally<Leave> leave_{{}};
};

// Whether clients hear of a fork, dlopen or the like by this thread now. What a callback does
// itself is the tool's business, and reporting it could recurse.
inline bool is_reported() {
  return local.callback_depth == 0 && process.phase < Phase::shootdown && is_own_process();
}

// Calls a hook of every client that has it, in load order.
template <class Hook, class... Arguments>
void notify(Hook monitor_client::*hook, Arguments... arguments) {
  const CallbackScope scope;
  for (const Client& client : clients.all) {
    if (client.hooks->*hook != nullptr) (client.hooks->*hook)(arguments...);
  }
}

// The same in reverse, for hooks that end something.
template <class Hook, class... Arguments>
void notify_reversed(Hook monitor_client::*hook, Arguments... arguments) {
  const CallbackScope scope;
  for (size_t index = clients.all.size(); index-- > 0;) {
    const monitor_client* hooks = clients.all[index].hooks;
    if (hooks->*hook != nullptr) (hooks->*hook)(arguments...);
  }
}

// Calls one client's hook, or returns `otherwise` if it has none.
template <class Result, class... Parameters, class... Arguments>
Result ask(size_t index, Result (*monitor_client::*hook)(Parameters...),
           std::type_identity_t<Result> otherwise, Arguments... arguments) {
  auto* function = clients.all[index].hooks->*hook;
  return function != nullptr ? function(arguments...) : otherwise;
}

template <class Hook, class... Arguments>
void tell(size_t index, Hook monitor_client::*hook, Arguments... arguments) {
  if (auto* function = clients.all[index].hooks->*hook) function(arguments...);
}

}  // namespace lifeline::core
