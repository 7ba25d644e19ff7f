// What a thread needs in order to record.
#pragma once

#include <sys/types.h>

#include <atomic>

#include "callbacks/trace/format/file.hpp"

namespace lifeline::trace {

using format::Ticks;

// A stream of the file, and the mapped tail that it grows in.
struct Stream {
  format::BlockHeader* tail;  // Null until the file has had room for one.
  uint32_t id;
  uint32_t thread;
  Ticks known_time;  // Near enough to the last record's time to complete the tail's 48 bits of it.
  uint64_t lost;     // Events lost since the last record.
  Ticks retry_at;    // After the file refused a block, when to ask again; otherwise 0.
};

// A thread owns a slot until it is known to be gone. Slots never move, and a fork child
// finds them zeroed, so it cannot reach its parent's file.
struct alignas(64) Slot {
  // The stream's tail, while an event needs nothing but a store.
  format::BlockHeader* open_tail = nullptr;
  Stream stream{};
  pid_t tid = 0;                    // 0 until the thread's beginning is recorded.
  uint32_t hidden_depth = 0;        // The innermost open regions that were entered during a pause.
  bool monitored = false;           // Between its thread_begin and thread_end hooks.
  bool retired = false;             // In the queue for another thread.
  const void* owner_tls = nullptr;  // Once retired.
  Slot* next_retired = nullptr;
  std::atomic<Slot*> next_free{nullptr};
  uint64_t progress_when_free = 0;  // Its tail's; tells whether the beginning has been written.
  int64_t parent = -1;
  void (*deferred)() = nullptr;  // See before_next_record.
  int papi_set = 0;              // The event set + 1, or 0.
};

struct ThreadState {
  Slot* slot;
  format::BlockHeader* last_tail;  // For a fork child, whose slot is blank.
  unsigned unobserved;
  bool uninterrupted;
  bool holds_lock;
};

[[gnu::visibility("hidden")]] inline constinit thread_local ThreadState this_thread{};

}  // namespace lifeline::trace
