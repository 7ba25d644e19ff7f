// Hands slots to threads, and from threads that have gone to new ones.
#pragma once

#include "callbacks/trace/recorder/slot.hpp"

namespace lifeline::trace {

// What a creator tells its new thread; small enough to travel as the core's data pointer.
struct Birth {
  uint32_t thread = 0;  // 0 if the creation was not seen.
  uint32_t parent = 0;
};

// Gives this thread a slot and records its beginning. Null if the process is not traced or has no
// memory left.
Slot* attach_thread(Birth birth);

// The same for a new thread, without a system call if a slot is free.
Slot* attach_new_thread(Birth birth);

// The same for a thread that records before the core has told us of it, if it ever does.
Slot* attach_stranger();

// For the caller's own slot. It goes to another thread once this one is gone; destructors may
// record until then.
void retire(Slot& slot);

// Frees the slots of threads that have gone. A creator has time for this while its thread starts.
void free_retired_slots();

// Null also in a fork child that has not recorded yet.
inline Slot* attached_slot() {
  Slot* const slot = this_thread.slot;
  return slot != nullptr && slot->tid != 0 ? slot : nullptr;
}

inline Slot* own_slot() {
  Slot* const slot = attached_slot();
  return slot != nullptr ? slot : attach_stranger();
}

}  // namespace lifeline::trace
