// The monitored threads. Slots never move and are never unlinked, so that a signal handler can walk
// them without a lock; an ended thread's slot goes to a later thread.
#pragma once

#include "libmonitor/lifecycle/clients.hpp"

namespace lifeline::core {

enum class ThreadState {
  idle,       // a spare slot, or a thread that has not begun to run
  starting,   // in init_thread
  live,       // owed a fini_thread
  finishing,  // in fini_thread
  suspended,  // running without callbacks since the exit began; a failed exec revives it
  abandoned,  // the shootdown gave up on it, and it gets no more callbacks
};

using StartRoutine = void*(void*);

struct alignas(sys::cache_line) Thread {
  std::atomic<ThreadState> state;
  std::atomic<pid_t> tid;
  Thread* next;
  std::atomic<Thread*> next_free;

  // The rest belongs to the creator until the thread runs, and then to the thread.
  int number;
  uint32_t client_count;  // the first so many clients know of this thread
  uint32_t initialised;   // and so many are owed a fini_thread
  bool ignored;
  StartRoutine* routine;
  void* argument;
  void* stack_bottom;
  sys::SignalBits hidden_mask;

  // The slot goes on with the clients' storage, then one data pointer for each client.
  char* storage() { return reinterpret_cast<char*>(this + 1); }
  void** data() { return reinterpret_cast<void**>(storage() + clients.storage_size); }
};

// An idle slot with zeroed storage and data, or null when memory is exhausted.
Thread* acquire_slot();
void release_slot(Thread* thread);

// Follow `next` for the others.
Thread* first_slot();

// For a fork child: forgets all slots but `survivor`, which may be null.
void reset_registry(Thread* survivor);

}  // namespace lifeline::core
