#pragma once

#include <ucontext.h>

#include <span>

#include "callbacks/trace/sources/samples/sampler.hpp"
#include "callbacks/trace/sources/samples/unwind/memory.hpp"
#include "callbacks/trace/sources/samples/unwind/rule_cache.hpp"

namespace lifeline::unwind {

// Walks stacks in a signal handler that may have interrupted anything, which is more than the
// general unwinders promise: it takes no lock, allocates nothing and checks each address before it
// reads. Zeroed memory is a valid Unwinder, and all threads can share one.
class Unwinder {
 public:
  // Stops at the core's frame around main or the start routine. `room` must not be empty.
  trace::CallStack walk(const ucontext_t& context, std::span<uint64_t> room);

  // Call this when code has been loaded or unloaded.
  void forget_code() { ++generation_; }
  uint32_t generation() const { return generation_.load(std::memory_order_relaxed); }

 private:
  bool find_rule(uint64_t address, FrameRule& rule);

  std::atomic<uint32_t> generation_;
  RuleCache cache_;
};

}  // namespace lifeline::unwind
