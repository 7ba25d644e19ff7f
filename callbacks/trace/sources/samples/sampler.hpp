// Interrupts each thread as it uses CPU time, and finds its call stack.
#pragma once

#include <cstdint>
#include <span>

namespace lifeline::trace {

struct CallStack {
  // Innermost first, and never empty in a sample. A caller's address lies inside its call.
  std::span<const uint64_t> frames;
  bool cut;  // The outermost frames could not be found.
};

// Runs in a signal handler on the sampled thread, on a large stack, with other signals blocked. It
// may sleep. `weight_ns` is the CPU time that the sample stands for: often more than a period,
// since a clock may be bound to the kernel's tick, and since no sample is taken in a system call.
using SampleConsumer = void (*)(uint64_t weight_ns, const CallStack& stack);

// Call this from a `configure` hook. Every thread is then sampled from its `thread_begin` to its
// `thread_end`, except while it is inside_sync_call(), and nothing is recorded.
void divert_samples(uint64_t period_ns, SampleConsumer consumer);

}  // namespace lifeline::trace
