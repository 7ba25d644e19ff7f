// Counts the threads that wait on each condition variable and have not been signalled yet. A thread
// takes tens of microseconds to get up, and the signals that come meanwhile did not wake it.
//
// In doubt a signal is taken to wake somebody. So it is harmless that a cancelled wait never
// leaves.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

namespace lifeline::trace::pthread {

class Sleepers {
 public:
  static constexpr unsigned all = 1 << 20;

  // False if another condition variable has the place.
  bool enter(const void* condition) {
    Place& place = place_of(condition);
    const bool counted = place.change([&](Count& count) {
      if (count.waiting == 0) count = {tag_of(condition), 0, 0};
      return count.tag == tag_of(condition) && ++count.waiting != 0;
    });
    if (!counted) ++place.uncounted;
    return counted;
  }

  void leave(const void* condition, bool counted) {
    Place& place = place_of(condition);
    if (!counted) --place.uncounted;
    place.change([&](Count& count) {
      --count.waiting;
      if (count.signalled != 0) --count.signalled;
      return counted;
    });
  }

  // False if this signal, for at most `most` threads, finds none.
  bool wake(const void* condition, unsigned most) {
    Place& place = place_of(condition);
    const bool found = place.change([&](Count& count) {
      if (count.tag != tag_of(condition) || count.signalled == count.waiting) return false;
      count.signalled = std::min<unsigned>(count.signalled + most, count.waiting);
      return true;
    });
    return found || place.uncounted != 0;
  }

 private:
  static constexpr unsigned place_bits = 8;

  struct alignas(8) Count {
    uint32_t tag;
    uint16_t waiting, signalled;
  };

  struct alignas(64) Place {
    std::atomic<Count> count{};
    std::atomic<unsigned> uncounted{0};

    // Nothing changes if `edit` returns false.
    bool change(auto edit) {
      for (Count seen = count;;) {
        Count edited = seen;
        if (!edit(edited)) return false;
        if (count.compare_exchange_weak(seen, edited)) return true;
      }
    }
  };

  static uint64_t hash(const void* condition) {
    return reinterpret_cast<uintptr_t>(condition) * 0x9e3779b97f4a7c15;
  }
  static uint32_t tag_of(const void* condition) { return hash(condition) >> (32 - place_bits); }
  Place& place_of(const void* condition) { return places_[hash(condition) >> (64 - place_bits)]; }

  Place places_[1 << place_bits];
};

}  // namespace lifeline::trace::pthread
