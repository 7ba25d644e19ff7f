// CPU work for the sampled programs.
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <time.h>

// Keeps a function apart from its callers, and from other functions with the same body.
#if __has_attribute(noipa)
#define DISTINCT __attribute__((noipa))
#else
#define DISTINCT __attribute__((noinline))
#endif
#define INLINED static inline __attribute__((always_inline))

// After a call, keeps it from becoming a jump.
#define KEEP_FRAME() __asm__ volatile("")

static inline int64_t read_clock(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

static inline int64_t cpu_ns(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }

// The thread's time as the kernel's ticks count it. Work that lasts by this clock is sure to meet
// ticks, and so to be sampled, however busy the machine is. It must not wait for other such work.
static inline int64_t ticked_ns(void) { return read_clock(-4); }

// A chain of multiplications, whose speed does not depend on where the code lies.
INLINED void spin(long steps) {
  for (uint64_t value = 3; steps > 0; --steps) {
    value *= value;
    __asm__ volatile("" : "+r"(value));
  }
}

#define FOR_CPU_MS(ms) \
  for (const int64_t end_ = ticked_ns() + (ms)*INT64_C(1000000); ticked_ns() < end_;)

INLINED void spin_ms(int ms) { FOR_CPU_MS(ms) spin(100000); }

// Adds the CPU time of a statement to a total.
#define MEASURE(total, statement)    \
  do {                               \
    const int64_t start_ = cpu_ns(); \
    statement;                       \
    (total) += cpu_ns() - start_;    \
  } while (0)

static inline void print_time(const char* function, int64_t ns) {
  printf("%s %lld\n", function, (long long)ns);
}
