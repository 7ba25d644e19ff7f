// The callbacks around every way to start a process.
#pragma once

#include <sys/types.h>

#include <utility>

#include "libmonitor/sys/cleanup.hpp"

namespace lifeline::core {

// The clients' pre_fork results, kept off the stack, which a vfork child overwrites.
struct ForkData;

// Runs pre_fork. Null if this fork is not reported; the functions below accept that.
ForkData* begin_fork();

// Runs post_fork. `child` is -1 on failure.
void end_fork_in_parent(ForkData* data, pid_t child);

// What post_fork gets where libc does not tell the pid.
inline constexpr pid_t unknown_child = 0;

// One call that starts a process, from pre_fork to post_fork. The second also comes if a signal
// handler jumps out of the call.
struct Fork {
  explicit Fork(bool with_callbacks = true)
      : data(with_callbacks ? begin_fork() : nullptr), with_callbacks(with_callbacks) {}

  ForkData* data;
  bool with_callbacks;  // false for monitor_real_fork
  pid_t child = unknown_child;

 private:
  struct End {
    Fork* fork;

    void operator()() const { end_fork_in_parent(std::exchange(fork->data, nullptr), fork->child); }
  };
  sys::Finally<End> end_{{this}};
};

// In a child with a copy of our memory: makes the caller its main thread and runs init_process.
void end_fork_in_child(Fork& fork);

// The same for `local.fork`, unless there is none or it has been done. That is before the call has
// returned if a pthread_atfork handler starts a thread. Returns whether it did anything.
bool enter_fork_child();

}  // namespace lifeline::core
