#pragma once

#include <atomic>
#include <cstddef>

namespace lifeline::sys {

inline constexpr size_t cache_line = 64;

constexpr size_t round_up(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

// Memory for code that may not call malloc. It takes no lock, so it works in a signal handler and
// after fork. Nothing moves and nothing is given back: reuse blocks through a FreeList.
class Arena {
 public:
  // Zeroed and aligned to a cache line; null when the address space is exhausted.
  void* allocate(size_t size);

 private:
  struct Chunk;
  // Enough for the core in a small process, which then maps nothing.
  alignas(cache_line) char first_[6 * cache_line] = {};
  std::atomic<size_t> first_used_{0};
  std::atomic<Chunk*> current_{nullptr};
};

}  // namespace lifeline::sys
