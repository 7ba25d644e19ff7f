#include "callbacks/trace/recorder/threads.hpp"

#include <monitor/client.h>

#include "callbacks/trace/format/records/lifecycle.hpp"
#include "callbacks/trace/recorder/events.hpp"
#include "callbacks/trace/recorder/memory.hpp"
#include "callbacks/trace/recorder/process.hpp"
#include "callbacks/trace/recorder/sections.hpp"

namespace lifeline::trace {
namespace {

constexpr size_t slots_per_mapping = 512;
// A thread that was just joined may linger for a moment, and strangers for their whole lives.
constexpr int retired_slots_to_try = 4;

void enqueue(Process& process, Slot& slot) {
  slot.next_retired = nullptr;
  (process.first_retired != nullptr ? process.last_retired->next_retired : process.first_retired) =
      &slot;
  process.last_retired = &slot;
}

// A tid that is now the caller's own was given up by the slot's thread.
Slot* take_retired(Process& process, pid_t own_tid) {
  for (Slot* slot = process.just_retired.exchange(nullptr); slot != nullptr;) {
    enqueue(process, *std::exchange(slot, slot->next_retired));
  }
  const Slot* const last = process.last_retired;
  for (int i = 0; i < retired_slots_to_try && process.first_retired != nullptr; ++i) {
    Slot* const slot = std::exchange(process.first_retired, process.first_retired->next_retired);
    if (slot->tid == own_tid || sys::call(SYS_tgkill, process.pid, slot->tid, 0) == -ESRCH) {
      return slot;
    }
    enqueue(process, *slot);
    if (slot == last) break;
  }
  return nullptr;
}

Slot* take_fresh(Process& process) {
  if (process.fresh_count == 0) {
    process.fresh_slots = static_cast<Slot*>(map_wiped_on_fork(slots_per_mapping * sizeof(Slot)));
    if (process.fresh_slots == nullptr) return nullptr;
    process.fresh_count = slots_per_mapping;
  }
  --process.fresh_count;
  process.fresh_slots->stream.id = ++process.last_stream;
  return process.fresh_slots++;
}

Slot* take_slot(pid_t tid) {
  const ProcessLock lock;
  Slot* const retired = take_retired(process(), tid);
  Slot* const slot = retired != nullptr ? retired : take_fresh(process());
  if (slot != nullptr) *slot = {.stream = slot->stream, .tid = tid};
  return slot;
}

}  // namespace

Slot* attach_thread(Birth birth) {
  if (!ensure_started()) return nullptr;
  const Uninterrupted uninterrupted;
  if (Slot* const slot = attached_slot()) return slot;
  const pid_t tid = sys::thread_id();
  Slot* const slot = take_slot(tid);
  if (slot == nullptr) return nullptr;

  const bool was_seen = birth.thread != 0;
  if (!was_seen && tid != process().pid) birth.thread = ++process().last_thread;
  slot->stream.thread = birth.thread;
  this_thread.slot = slot;
  this_thread.last_tail = slot->stream.tail;
  emit(format::ThreadBegin{birth.thread, static_cast<format::Number>(tid),
                           was_seen ? format::Signed{birth.parent} : -1,
                           reinterpret_cast<format::Address>(monitor_get_addr_thread_start())});
  return slot;
}

Slot* attach_stranger() {
  // A vfork child would give its own tid to its parent's thread.
  if (!ensure_started() || sys::process_id() != process().pid) return nullptr;
  Slot* const slot = attach_thread({});
  if (slot == nullptr || slot->tid == process().pid) return slot;
  if (!process().begun || monitor_adopt_thread() != 0) retire(*slot);
  return slot;
}

void retire(Slot& slot) {
  if (std::exchange(slot.retired, true)) return;
  slot.next_retired = process().just_retired;
  while (!process().just_retired.compare_exchange_weak(slot.next_retired, &slot)) continue;
}

}  // namespace lifeline::trace
