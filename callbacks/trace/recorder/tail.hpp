// Appends to a thread's tail without a lock or a "busy" flag, so that a signal handler may record
// at any instruction of this code, and need never return to it.
//
// Unpublished words are zero, and published ones never are. A writer stores each word only if it is
// still zero, then publishes its length and time only if those have not moved. A writer that was
// overtaken by a handler therefore harms nothing published, fails, and starts again.
#pragma once

#include "callbacks/trace/format/wire.hpp"
#include "callbacks/trace/recorder/machine.hpp"

namespace lifeline::trace {

// Events leave this much of a tail free, so that a thread's end fits even when the disk is full.
inline constexpr uint32_t reserved_words = 64;

inline format::Word* words_of(format::BlockHeader* tail) {
  return reinterpret_cast<format::Word*>(tail + 1);
}

// A header's `progress`: the published length, under the low 48 bits of the last record's time.
class Progress {
 public:
  explicit Progress(const format::BlockHeader* tail)
      : bits_(__atomic_load_n(&tail->progress, __ATOMIC_ACQUIRE)) {}
  explicit Progress(uint64_t bits) : bits_(bits) {}
  Progress(format::Ticks time, uint32_t words) : bits_(time << time_shift | words) {}

  uint64_t bits() const { return bits_; }
  uint32_t words() const { return bits_ & format::max_block_words; }

  // Huge if `time` is before the last record.
  format::Ticks ticks_until(format::Ticks time) const {
    return (time - (bits_ >> time_shift)) << time_shift >> time_shift;
  }

  format::Ticks time(format::Ticks known_time) const {
    return known_time + ((bits_ - (known_time << time_shift)) >> time_shift);
  }

 private:
  static constexpr unsigned time_shift = 16;
  uint64_t bits_;
};

// False if there is no room, or if a handler has recorded since `seen` was read.
[[gnu::always_inline]] inline bool try_append(format::BlockHeader* tail, Progress seen,
                                              const format::Word* words, uint32_t count,
                                              format::Ticks time) {
  if (seen.words() + count + reserved_words > tail->capacity) return false;
  for (uint32_t i = 0; i < count; ++i) {
    if (!swap_if(words_of(tail)[seen.words() + i], format::Word{0}, words[i])) return false;
  }
  return swap_if(tail->progress, seen.bits(), Progress(time, seen.words() + count).bits());
}

}  // namespace lifeline::trace
