#include "callbacks/trace/recorder/events.hpp"

#include "callbacks/trace/format/encode_crossing.hpp"
#include "callbacks/trace/recorder/counters.hpp"
#include "callbacks/trace/recorder/process.hpp"
#include "callbacks/trace/recorder/sections.hpp"
#include "callbacks/trace/recorder/stream.hpp"
#include "callbacks/trace/recorder/threads.hpp"
#include "callbacks/trace/recorder/trace_file.hpp"

namespace lifeline::trace {
namespace {

using format::Role;
using format::Tag;

void update_open_tail(Slot& slot) {
  const bool plain = !counting_regions && slot.hidden_depth == 0 && slot.stream.retry_at == 0;
  slot.open_tail = plain && slot.deferred == nullptr ? slot.stream.tail : nullptr;
}

void write_deferred(Slot& slot) {
  void (*const write_sum)() = slot.deferred;
  if (write_sum == nullptr || this_thread.uninterrupted) return;
  slot.deferred = nullptr;
  write_sum();
}

[[gnu::noinline]] bool write_slowly(Slot& slot, const Draft& draft, Ticks time) {
  // While the file is full, losing an event must not cost system calls.
  if (draft.role != Role::thread && slot.stream.retry_at > time) {
    lose(slot.stream, draft);
    return false;
  }
  const Uninterrupted uninterrupted;
  // A handler may have forked since the caller found the slot.
  if (slot.tid == 0) return false;
  slot.open_tail = nullptr;
  const bool written = append(slot.stream, draft, time);
  this_thread.last_tail = slot.stream.tail;
  update_open_tail(slot);
  return written;
}

[[gnu::always_inline]] inline bool write_to(Slot& slot, const Draft& draft, Ticks time) {
  format::BlockHeader* const tail = slot.stream.tail;
  const bool written =
      (tail != nullptr && try_write(slot.stream, tail, Progress(tail), draft, time)) ||
      write_slowly(slot, draft, time);
  if (time >= next_anchor.load(std::memory_order_relaxed)) anchor_clock();
  return written;
}

struct Crossing {
  Tag tag;
  RegionId region;

  Draft draft() const {
    return {this,
            [](const void* erased, Ticks delta, format::Word* words) {
              const auto& [tag, region] = *static_cast<const Crossing*>(erased);
              return format::encode_crossing(tag, region, delta, words);
            },
            format::max_crossing_words, Role::event};
  }
};

// A leave is recorded if its enter was. Only the innermost hidden regions are remembered; the leave
// of one further out matches nothing, and the reader ignores it.
bool admit(Slot& slot, Tag tag, Ticks time) {
  const bool hidden = tag == Tag::enter ? !recording_at(time) : slot.hidden_depth != 0;
  slot.hidden_depth = !hidden ? 0 : slot.hidden_depth + (tag == Tag::enter ? 1 : -1);
  update_open_tail(slot);
  return !hidden;
}

// Without a slot there is no stream to tell of the gap.
void lose_without_slot(Role role) {
  if (role == Role::event && ensure_started() && recording_at(now())) count_lost();
}

}  // namespace

bool write(const Draft& draft, Ticks time) {
  if (draft.role == Role::process) {
    if (!ensure_started()) return false;
    const ProcessLock lock;
    return append(process().stream, draft, time != at_once ? time : now());
  }
  Slot* const slot = own_slot();
  if (slot == nullptr) {
    lose_without_slot(draft.role);
    return false;
  }
  if (draft.role == Role::fact) return slot->hidden_depth == 0 && write_to(*slot, draft, 0);
  write_deferred(*slot);
  if (time == at_once) time = now();
  return (draft.role == Role::thread || recording_at(time)) && write_to(*slot, draft, time);
}

void cross_slowly(Tag tag, RegionId region, Ticks time, bool read_counters) {
  if (this_thread.uninterrupted) return;
  Slot* const slot = own_slot();
  if (slot == nullptr) return lose_without_slot(Role::event);
  write_deferred(*slot);
  if (time == at_once) time = now();
  if (!admit(*slot, tag, time)) return;

  read_counters = read_counters && counting_regions;
  if (read_counters && tag == Tag::leave) emit_counters_at_leave(*slot);
  write_to(*slot, Crossing{tag, region}.draft(), time);
  if (read_counters && tag == Tag::enter) emit_counters_at_enter(*slot);
}

}  // namespace lifeline::trace
