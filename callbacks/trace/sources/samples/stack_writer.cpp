#include "callbacks/trace/sources/samples/stack_writer.hpp"

#include <algorithm>

#include "callbacks/trace/recorder/events.hpp"

namespace lifeline::trace {
namespace {

// So often a stack is written whole, for a reader that had to skip a damaged block.
constexpr unsigned whole_stack_interval = 256;

}  // namespace

template <class Record>
void StackWriter::write(Record record, format::Ticks time, uint64_t origin,
                        std::span<const uint64_t> callers, uint32_t generation) {
  if (++written_ % whole_stack_interval == 0 || generation != generation_) forget();
  generation_ = generation;
  const auto [changed, kept_end] = std::mismatch(callers.rbegin(), callers.rend(),
                                                 previous_.begin(), previous_.begin() + depth_);
  std::copy(changed, callers.rend(), kept_end);
  depth_ = callers.size();

  Frames distances;
  const size_t count = callers.rend() - changed;
  for (size_t i = 0; i < count; ++i) {
    distances[i] = format::zigzag(static_cast<int64_t>(callers[i] - origin));
    origin = callers[i];
  }
  record.shared = depth_ - count;
  record.callers = {distances.data(), count};
  if (!emit(record, time)) forget();
}

void StackWriter::write_sample(format::Ticks time, uint64_t weight_ns, const CallStack& stack,
                               uint32_t generation) {
  const uint64_t address = stack.frames.front();
  write(format::Sample{.weight_ns = weight_ns, .address = address, .cut = stack.cut}, time, address,
        stack.frames.subspan(1), generation);
}

void StackWriter::write_creation(const CallStack& stack, uint32_t generation) {
  write(format::CreationStack{.cut = stack.cut}, at_once, 0, stack.frames, generation);
}

}  // namespace lifeline::trace
