#include "callbacks/trace/recorder/threads.hpp"

#include <monitor/client.h>

#include "callbacks/trace/format/records/lifecycle.hpp"
#include "callbacks/trace/recorder/events.hpp"
#include "callbacks/trace/recorder/memory.hpp"
#include "callbacks/trace/recorder/process.hpp"
#include "callbacks/trace/recorder/sections.hpp"
#include "callbacks/trace/recorder/stream.hpp"
#include "libmonitor/sys/cached_thread_id.hpp"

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

uint64_t progress_of(const Slot& slot) {
  return slot.stream.tail != nullptr ? Progress(slot.stream.tail).bits() : 0;
}

Slot* cleared(Slot* slot) {
  const Stream stream = slot->stream;
  const uint64_t progress = progress_of(*slot);
  return new (slot) Slot{.stream = stream, .progress_when_free = progress};
}

void leave_to_reap(Slot* slot) {
  if (slot == nullptr) return;
  slot->next_retired = process().just_retired;
  while (!process().just_retired.compare_exchange_weak(slot->next_retired, slot)) continue;
}

// libc gives a new thread the stack and TLS of one that is gone. That proves it gone at no cost, so
// its slot waits for that heir, until another needs the place.
std::atomic<Slot*>& place_for_heir() {
  auto& places = process().left_for_heirs;
  const uint64_t hash = reinterpret_cast<uintptr_t>(&this_thread) * 0x9e3779b97f4a7c15;
  return places[(hash >> 60) % std::size(places)];
}

Slot* inherit_slot() {
  Slot* const slot = place_for_heir().exchange(nullptr);
  if (slot != nullptr && slot->owner_tls == &this_thread) return cleared(slot);
  leave_to_reap(slot);
  return nullptr;
}

// The caller holds the lock.
void reap(Process& process) {
  for (Slot* slot = process.just_retired.exchange(nullptr); slot != nullptr;) {
    enqueue(process, *std::exchange(slot, slot->next_retired));
  }
  const Slot* const last = process.last_retired;
  for (int i = 0; i < retired_slots_to_try && process.first_retired != nullptr; ++i) {
    Slot* const slot = std::exchange(process.first_retired, process.first_retired->next_retired);
    if (sys::call(SYS_tgkill, process.pid, slot->tid, 0) == -ESRCH) {
      process.free_slots.push(cleared(slot));
    } else {
      enqueue(process, *slot);
    }
    if (slot == last) break;
  }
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

Slot* take_slot() {
  if (Slot* const slot = process().free_slots.pop()) return slot;
  const ProcessLock lock;
  reap(process());
  Slot* const slot = process().free_slots.pop();
  return slot != nullptr ? slot : take_fresh(process());
}

void assign(Slot& slot, Birth birth, pid_t tid) {
  const bool was_seen = birth.thread != 0;
  slot.parent = was_seen ? int64_t{birth.parent} : -1;
  slot.stream.thread = was_seen || tid == process().pid ? birth.thread : ++process().last_thread;
}

format::ThreadBegin beginning(const Slot& slot, pid_t tid) {
  return {slot.stream.thread, static_cast<format::Number>(tid), slot.parent,
          reinterpret_cast<format::Address>(monitor_get_addr_thread_start())};
}

// A signal handler that records meanwhile finds the slot without a tid, and `attach_thread` then
// finishes the job. So does the caller if this fails.
bool try_attach(Slot& slot, Birth birth) {
  format::BlockHeader* const tail = slot.stream.tail;
  const pid_t tid = sys::cached_thread_id();
  assign(slot, birth, tid);
  const Progress seen(slot.progress_when_free);
  if (tail == nullptr || !swap_if(this_thread.slot, static_cast<Slot*>(nullptr), &slot)) {
    process().free_slots.push(&slot);
    return false;
  }
  this_thread.last_tail = tail;
  if (!try_write(slot.stream, tail, seen, Draft::of(beginning(slot, tid)), now())) return false;
  slot.tid = tid;
  return true;
}

}  // namespace

Slot* attach_thread(Birth birth) {
  if (!ensure_started()) return nullptr;
  const Uninterrupted uninterrupted;
  if (Slot* const slot = attached_slot()) return slot;
  const pid_t tid = sys::thread_id();
  Slot* slot = this_thread.slot;
  // A fork child's is blank; any other is left from `try_attach`.
  if (slot == nullptr || slot->stream.id == 0) {
    slot = this_thread.slot = take_slot();
    if (slot == nullptr) return nullptr;
    assign(*slot, birth, tid);
  }
  slot->tid = tid;
  this_thread.last_tail = slot->stream.tail;
  if (progress_of(*slot) == slot->progress_when_free) emit(beginning(*slot, tid));
  return slot;
}

Slot* attach_new_thread(Birth birth) {
  if (birth.thread == 0 || !ensure_started() || this_thread.slot != nullptr)
    return attach_thread(birth);
  Slot* slot = inherit_slot();
  if (slot == nullptr) slot = process().free_slots.pop();
  return slot != nullptr && try_attach(*slot, birth) ? slot : attach_thread(birth);
}

void free_retired_slots() {
  if (!ensure_started() || process().just_retired == nullptr) return;
  const ProcessLock lock;
  reap(process());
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
  slot.owner_tls = &this_thread;
  leave_to_reap(place_for_heir().exchange(&slot));
}

}  // namespace lifeline::trace
