#pragma once

#include <array>

#include "callbacks/trace/format/file.hpp"
#include "callbacks/trace/format/records/samples.hpp"
#include "callbacks/trace/sources/samples/sampler.hpp"

namespace lifeline::trace {

inline constexpr size_t max_stack_depth = format::max_list_size;
using Frames = std::array<uint64_t, max_stack_depth>;

// Records one thread's stacks, each as a change to the one before. Not reentrant.
class StackWriter {
 public:
  void forget() { depth_ = 0; }

  // Equal addresses are the same code only within one `generation` of loaded libraries.
  void write_sample(format::Ticks time, uint64_t weight_ns, const CallStack& stack,
                    uint32_t generation);
  void write_creation(const CallStack& stack, uint32_t generation);

 private:
  template <class Record>
  void write(Record record, format::Ticks time, uint64_t origin, std::span<const uint64_t> callers,
             uint32_t generation);

  size_t depth_ = 0;
  unsigned written_ = 0;
  uint32_t generation_ = 0;
  Frames previous_;  // The last record's callers, outermost first.
};

}  // namespace lifeline::trace
