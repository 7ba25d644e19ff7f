#pragma once

#include <sys/mman.h>

#include "libmonitor/sys/syscall.hpp"

namespace lifeline::sys {

// Memory that a child finds zeroed, however it was forked; or null. Kernels before 4.14 do not wipe
// it, which `is_wiped` tells.
inline void* map_wiped_on_fork(size_t size, bool* is_wiped = nullptr) {
  void* const memory = map(size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS);
  const bool advised = memory != nullptr && call(SYS_madvise, memory, size, MADV_WIPEONFORK) == 0;
  if (is_wiped != nullptr) *is_wiped = advised;
  return memory;
}

}  // namespace lifeline::sys
