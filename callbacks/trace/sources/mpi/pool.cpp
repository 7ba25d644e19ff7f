#include "callbacks/trace/sources/mpi/pool.hpp"

#include <bit>

#include "callbacks/trace/recorder/memory.hpp"
#include "libmonitor/sys/free_list.hpp"

namespace lifeline::trace::mpi {
namespace {

struct FreeBlock {
  std::atomic<FreeBlock*> next_free;
};

constinit sys::FreeList<FreeBlock> spare[64];  // By the logarithm of their size.

unsigned size_class(size_t bytes) {
  return std::bit_width((bytes > sys::cache_line ? bytes : sys::cache_line) - 1);
}

}  // namespace

void* take_block(size_t bytes) {
  void* const block = spare[size_class(bytes)].pop();
  return block != nullptr ? block : arena.allocate(size_t{1} << size_class(bytes));
}

void give_back(void* block, size_t bytes) {
  if (block != nullptr) spare[size_class(bytes)].push(static_cast<FreeBlock*>(block));
}

}  // namespace lifeline::trace::mpi
