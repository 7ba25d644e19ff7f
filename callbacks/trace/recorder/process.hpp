// The recorder's state for one process image.
#pragma once

#include <atomic>
#include <utility>

#include "callbacks/trace/recorder/slot.hpp"
#include "libmonitor/sys/free_list.hpp"
#include "libmonitor/sys/futex.hpp"

namespace lifeline::trace {

// All zero in a fork child, which therefore starts afresh the first time that it records.
struct Process {
  enum class State { unstarted, recording, failed };

  std::atomic<State> state;
  sys::Lock lock;
  pid_t pid;
  bool forked;
  std::atomic<bool> begun;  // Between the process_begin and process_end hooks.
  bool ended;
  Stream stream;

  // Under way at the moment; see loader_walk.hpp.
  std::atomic<int> walks;
  std::atomic<int> forks;

  std::atomic<uint32_t> last_thread;
  uint32_t last_stream;
  std::atomic<Slot*> left_for_heirs[16];  // By the address of the owner's TLS; see threads.cpp.
  std::atomic<Slot*> just_retired;        // A stack that takes no lock; it feeds the queue below.
  Slot* first_retired;
  Slot* last_retired;
  sys::FreeList<Slot> free_slots;
  Slot* fresh_slots;
  size_t fresh_count;
};

// Null until the first `ensure_started`.
[[gnu::visibility("hidden")]] inline constinit std::atomic<Process*> current_process{nullptr};

inline Process& process() { return *current_process.load(std::memory_order_acquire); }

// For kernels and emulators that do not wipe memory on fork.
void forget_parent();

}  // namespace lifeline::trace
