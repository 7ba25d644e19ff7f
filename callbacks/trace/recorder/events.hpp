// How a source records. Everything here works on any thread, at any time, in any signal handler,
// and keeps errno. Pauses, the time window, counters and loss are handled inside.
#pragma once

#include "callbacks/trace/format/encode.hpp"
#include "callbacks/trace/recorder/clock.hpp"
#include "callbacks/trace/recorder/control.hpp"
#include "callbacks/trace/recorder/slot.hpp"
#include "callbacks/trace/recorder/tail.hpp"

namespace lifeline::trace {

using format::RegionId;

// Stands for the time at which the record is written.
inline constexpr Ticks at_once = 0;

// Larger records are encoded in place, to spare the stack.
inline constexpr size_t largest_quick_words = 56;

// A record of any kind, not yet encoded, since its delta depends on where it lands.
struct Draft {
  const void* record;
  size_t (*encode)(const void* record, Ticks delta, format::Word* words);
  size_t max_words;
  format::Role role;

  template <class Record>
  static Draft of(const Record& record) {
    return {&record,
            [](const void* erased, Ticks delta, format::Word* words) {
              return format::encode(*static_cast<const Record*>(erased), delta, words);
            },
            format::max_words(record), Record::record_role};
  }
};

bool write(const Draft& draft, Ticks time);
void cross_slowly(format::Tag tag, RegionId region, Ticks time, bool read_counters);

[[gnu::always_inline]] inline format::BlockHeader* open_tail() {
  const Slot* const slot = this_thread.slot;
  return slot != nullptr ? slot->open_tail : nullptr;
}

[[gnu::always_inline]] inline bool try_cross(format::Tag tag, RegionId region, Ticks time) {
  format::BlockHeader* const tail = open_tail();
  if (tail == nullptr || time >= recording_until.load(std::memory_order_relaxed)) return false;
  const Progress seen(tail);
  const Ticks delta = seen.ticks_until(time);
  const format::Word word = format::encode_short(tag, region, delta);
  return format::fits_short(region, delta) && try_append(tail, seen, &word, 1, time);
}

// The slow path reads the clock itself if it is not the cycle counter, which keeps calls, and the
// saving of registers, off this one.
[[gnu::always_inline]] inline void cross(format::Tag tag, RegionId region) {
  const Ticks time = ticks_are_cycles ? read_cycles() : at_once;
  if (time == at_once || !try_cross(tag, region, time)) [[unlikely]] {
    cross_slowly(tag, region, time, true);
  }
}

// Every enter needs its leave, whatever has happened in between.
[[gnu::always_inline]] inline void enter(RegionId region) { cross(format::Tag::enter, region); }
[[gnu::always_inline]] inline void leave(RegionId region) { cross(format::Tag::leave, region); }

// The same at an earlier `now()`, or at the thread's last record if that is later. Counters cannot
// be read in the past, so such a region has none: where `counting_regions`, prefer enter and leave.
inline void enter_at(RegionId region, Ticks time) {
  if (!try_cross(format::Tag::enter, region, time)) {
    cross_slowly(format::Tag::enter, region, time, false);
  }
}
inline void leave_at(RegionId region, Ticks time) {
  if (!try_cross(format::Tag::leave, region, time)) {
    cross_slowly(format::Tag::leave, region, time, false);
  }
}

[[gnu::visibility("hidden")]] inline constinit bool counting_regions = false;

// Whether a fact would be kept now: not if this thread entered its region during a pause.
inline bool in_recorded_region() {
  return this_thread.slot != nullptr && this_thread.slot->hidden_depth == 0;
}

// For a source that sums up many events in one record, which must precede all later ones: calls
// `write_sum` once, just before this thread's next record, so perhaps in a signal handler.
inline void before_next_record(void (*write_sum)()) {
  if (Slot* const slot = this_thread.slot) {
    slot->deferred = write_sum;
    std::atomic_signal_fence(std::memory_order_seq_cst);
    slot->open_tail = nullptr;
  }
}

// The row's role decides where the record goes; a fact reads no clock. Records of the process, and
// those with a long text or list, take two system calls, and the others none. True if written.
template <class Record>
bool emit(const Record& record, Ticks time = at_once) {
  constexpr bool is_fact = Record::record_role == format::Role::fact;
  if constexpr (is_fact || Record::record_role == format::Role::event) {
    format::BlockHeader* const tail = open_tail();
    if (tail != nullptr && format::max_words(record) <= largest_quick_words) {
      const Progress seen(tail);
      const Ticks delta = is_fact ? 0 : seen.ticks_until(time);
      if (is_fact || (time != at_once && delta < format::short_delta_limit &&
                      time < recording_until.load(std::memory_order_relaxed))) {
        format::Word words[largest_quick_words];
        const size_t count = format::encode(record, delta, words);
        if (try_append(tail, seen, words, count, is_fact ? seen.time(0) : time)) return true;
      }
    }
  }
  return write(Draft::of(record), time);
}

// Leaves its region on every way out, cancellation aside: we are built without unwinding cleanups.
class Scope {
 public:
  explicit Scope(RegionId region) : region_(region) { enter(region); }
  ~Scope() { leave(region_); }
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;

 private:
  RegionId region_;
};

}  // namespace lifeline::trace
