#include "libmonitor/sys/arena.hpp"

#include <sys/mman.h>

#include <new>

#include "libmonitor/sys/syscall.hpp"

namespace lifeline::sys {
namespace {

constexpr size_t chunk_size = 64 << 10;

void* map_private(size_t size) {
  return map(size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS);
}

}  // namespace

struct Arena::Chunk {
  std::atomic<size_t> used{cache_line};
};

void* Arena::allocate(size_t size) {
  size = round_up(size, cache_line);
  if (size > chunk_size / 4) return map_private(size);
  Chunk* chunk = current_;
  if (chunk == nullptr) {
    const size_t offset = first_used_.fetch_add(size);
    if (offset + size <= sizeof first_) return first_ + offset;
  }
  for (;;) {
    if (chunk != nullptr) {
      const size_t offset = chunk->used.fetch_add(size);
      if (offset + size <= chunk_size) return reinterpret_cast<char*>(chunk) + offset;
    }
    void* memory = map_private(chunk_size);
    if (memory == nullptr) return nullptr;
    auto* fresh = new (memory) Chunk;
    if (current_.compare_exchange_strong(chunk, fresh)) {
      chunk = fresh;
    } else {
      call(SYS_munmap, memory, chunk_size);
    }
  }
}

}  // namespace lifeline::sys
