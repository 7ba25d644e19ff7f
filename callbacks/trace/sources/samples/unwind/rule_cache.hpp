#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstring>

#include "callbacks/trace/sources/samples/unwind/frame_rule.hpp"

namespace lifeline::unwind {

// The rules of recently seen addresses, shared by all threads. Nobody ever waits: an entry that is
// being written counts as absent. A `generation` tells the code that an address held at one time.
class RuleCache {
 public:
  bool find(uint64_t address, uint32_t generation, FrameRule& rule) {
    const Entry& entry = entry_for(address);
    const uint32_t version = entry.version.load(std::memory_order_acquire);
    if (version % 2 != 0 || entry.address != address || entry.generation != generation) {
      return false;
    }
    copy(entry.rule, rule);
    std::atomic_thread_fence(std::memory_order_acquire);
    return entry.version.load(std::memory_order_relaxed) == version;
  }

  void store(uint64_t address, uint32_t generation, const FrameRule& rule) {
    Entry& entry = entry_for(address);
    const uint32_t version = entry.version.fetch_or(1);
    if (version % 2 != 0) return;
    std::atomic_thread_fence(std::memory_order_release);
    entry.address = address;
    entry.generation = generation;
    copy(rule, entry.rule);
    entry.version.store(version + 2, std::memory_order_release);
  }

 private:
  static constexpr unsigned index_bits = 12;

  struct alignas(64) Entry {
    std::atomic<uint32_t> version;  // Odd while it is written.
    uint32_t generation;
    uint64_t address;
    FrameRule rule;
  };

  // Most rules fit in the entry's first cache line: leave the others untouched.
  static void copy(const FrameRule& from, FrameRule& to) {
    std::memcpy(static_cast<void*>(&to), &from, offsetof(FrameRule, saved));
    std::copy_n(from.saved.begin(), to.count, to.saved.begin());
  }

  Entry& entry_for(uint64_t address) {
    return entries_[address * 0x9e3779b97f4a7c15 >> (64 - index_bits)];
  }

  Entry entries_[size_t{1} << index_bits];
};

}  // namespace lifeline::unwind
