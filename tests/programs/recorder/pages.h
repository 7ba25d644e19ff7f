#pragma once

#include <sys/mman.h>

#include "support.h"

/* Takes one page fault for each page, inside a region. */
static inline void touch_pages(const char* region, long pages) {
  const long page = sysconf(_SC_PAGESIZE);
  volatile char* const memory =
      mmap(NULL, pages * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CHECK(memory != MAP_FAILED);
  madvise((void*)memory, pages * page, MADV_NOHUGEPAGE);
  MONITOR_TRACE_SCOPE(region);
  for (long i = 0; i < pages; ++i) memory[i * page] = 1;
}
