// What a thread needs in order to record.
#pragma once

#include <sys/types.h>

#include "callbacks/trace/format/file.hpp"

namespace lifeline::trace {

using format::Ticks;

// A stream of the file, and the mapped tail that it grows in.
struct Stream {
  format::BlockHeader* tail;
  Ticks known_time;  // Near enough to the last record's time to complete the tail's 48 bits of it.
  uint64_t lost;     // Events lost since the last record.
  Ticks retry_at;    // After the file refused a block, when to ask again.
};

struct ThreadCounters;

// A thread owns a slot until the kernel says that it is gone. Slots never move, and a fork child
// finds them zeroed, so it cannot reach its parent's file.
struct alignas(64) Slot {
  format::BlockHeader* open_tail;  // The stream's tail, while an event needs nothing but a store.
  Stream stream;
  uint32_t thread;
  pid_t tid;
  uint32_t hidden_depth;  // The innermost open regions that were entered during a pause.
  bool monitored;         // Between its thread_begin and thread_end hooks.
  bool retired;           // In the queue for another thread.
  Slot* next_retired;
  ThreadCounters* counters;
};

struct ThreadState {
  Slot* slot;
  unsigned unobserved;
};

[[gnu::visibility("hidden")]] inline constinit thread_local ThreadState this_thread{};

}  // namespace lifeline::trace
