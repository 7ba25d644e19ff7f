#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "callbacks/trace/format/decode.hpp"
#include "callbacks/trace/format/records/samples.hpp"
#include "tools/monitor-trace/reader/module_map.hpp"

namespace lifeline::analysis {

// Follows one thread's stacks, which are recorded as changes to one another. A walk that starts
// late gives cut stacks until the next one that was written whole.
class SampledStack {
 public:
  explicit SampledStack(const reader::ModuleMap& modules) : modules_(modules) {}

  // Call this when a thread begins.
  void clear() {
    frames_.clear();
    callers_ = missing_ = 0;
  }

  // True for a Sample or a CreationStack, whose stack `frames` then gives.
  bool take(const format::RawRecord& record) {
    if (record.is<format::Sample>()) {
      const auto sample = record.as<format::Sample>();
      change(sample, sample.address, record.time);
      frames_.push_back(modules_.locate(sample.address, record.time));
    } else if (record.is<format::CreationStack>()) {
      change(record.as<format::CreationStack>(), 0, record.time);
    } else {
      return false;
    }
    return true;
  }

  // Outermost first.
  std::span<const reader::Code> frames() const { return frames_; }
  // How many of them the last record left as they were.
  size_t unchanged() const { return unchanged_; }
  bool cut() const { return cut_; }

 private:
  template <class Record>
  void change(const Record& record, uint64_t address, format::Ticks time) {
    const bool known = record.shared <= missing_ + callers_;
    missing_ = known ? std::min<uint64_t>(missing_, record.shared) : record.shared;
    unchanged_ = record.shared - missing_;
    cut_ = record.cut != 0 || missing_ != 0;
    frames_.resize(unchanged_);
    record.callers.for_each([&](uint64_t distance) {
      address += format::unzigzag(distance);
      if (frames_.size() < format::max_list_size) frames_.push_back(modules_.locate(address, time));
    });
    std::reverse(frames_.begin() + static_cast<ptrdiff_t>(unchanged_), frames_.end());
    callers_ = frames_.size();
  }

  const reader::ModuleMap& modules_;
  std::vector<reader::Code> frames_;
  size_t callers_ = 0;    // frames_ without a sample's innermost one
  uint64_t missing_ = 0;  // outer callers that were in records which we did not see
  size_t unchanged_ = 0;
  bool cut_ = false;
};

}  // namespace lifeline::analysis
