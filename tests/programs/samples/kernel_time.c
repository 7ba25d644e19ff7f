// Takes turns at system calls, page faults and plain work. Prints the CPU time of each.
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "work.h"

static char buffer[8 << 20];

DISTINCT void calls(int zeros) { FOR_CPU_MS(60) if (read(zeros, buffer, sizeof buffer) < 0) break; }

DISTINCT void faults(void) {
  FOR_CPU_MS(60) {
    madvise((void*)((uintptr_t)buffer / 65536 * 65536 + 65536), 1 << 20, MADV_DONTNEED);
    for (int i = 0; i < 1 << 20; i += 4096) ((volatile char*)buffer)[i] = 1;
  }
}

DISTINCT void computes(void) { spin_ms(60); }

int main(void) {
  const int zeros = open("/dev/zero", O_RDONLY);
  int64_t times[3] = {0};
  for (int round = 0; round < 4; ++round) {
    MEASURE(times[0], calls(zeros));
    MEASURE(times[1], computes());
    MEASURE(times[2], faults());
  }
  print_time("calls", times[0]);
  print_time("computes", times[1]);
  print_time("faults", times[2]);
}
