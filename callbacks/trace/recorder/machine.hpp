// The two things that the recorder needs from the processor.
#pragma once

#include <cstdint>

namespace lifeline::trace {

#if defined(__x86_64__)

inline constexpr char cycle_clock_source[] = "tsc";

[[gnu::always_inline]] inline uint64_t read_cycles() { return __builtin_ia32_rdtsc(); }

// A compare-and-swap that no signal handler can split. Only this thread writes `place`, so it can
// do without the bus lock, which would cost more than the rest of an event.
template <class T>
[[gnu::always_inline]] inline bool swap_if(T& place, T expected, T desired) {
  bool swapped;
  asm volatile("cmpxchg %3, %1"
               : "=@ccz"(swapped), "+m"(place), "+a"(expected)
               : "r"(desired)
               : "memory");
  return swapped;
}

#elif defined(__aarch64__)

inline constexpr char cycle_clock_source[] = "arch_sys_counter";

[[gnu::always_inline]] inline uint64_t read_cycles() {
  uint64_t cycles;
  asm volatile("mrs %0, cntvct_el0" : "=r"(cycles));
  return cycles;
}

template <class T>
[[gnu::always_inline]] inline bool swap_if(T& place, T expected, T desired) {
  return __atomic_compare_exchange_n(&place, &expected, desired, false, __ATOMIC_RELEASE,
                                     __ATOMIC_RELAXED);
}

#endif

}  // namespace lifeline::trace
