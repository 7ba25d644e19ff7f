#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace lifeline::reader {

// Finds the address range that holds an address. libdw's own look-ups scan every symbol, and miss
// the units of a compiler that writes no .debug_aranges.
template <class Value>
class RangeIndex {
 public:
  struct Range {
    uint64_t begin, end;
    Value value;
  };

  void add(uint64_t begin, uint64_t end, Value value) { ranges_.push_back({begin, end, value}); }

  // Of the ranges with one start, `better` picks the one to keep.
  template <class Better>
  void sort(Better better) {
    std::stable_sort(ranges_.begin(), ranges_.end(), [&](const Range& a, const Range& b) {
      return a.begin != b.begin ? a.begin < b.begin : better(a.value, b.value);
    });
    const auto same_start = [](const Range& a, const Range& b) { return a.begin == b.begin; };
    ranges_.erase(std::unique(ranges_.begin(), ranges_.end(), same_start), ranges_.end());
  }

  void sort() {
    sort([](const Value&, const Value&) { return false; });
  }

  Range* find(uint64_t address) {
    const auto after = std::partition_point(ranges_.begin(), ranges_.end(),
                                            [&](const Range& r) { return r.begin <= address; });
    return after != ranges_.begin() && address < after[-1].end ? &after[-1] : nullptr;
  }

  template <class Visit>
  void for_each_in(uint64_t begin, uint64_t end, Visit visit) {
    for (Range& range : ranges_) {
      if (range.begin < end && range.end > begin) visit(range);
    }
  }

 private:
  std::vector<Range> ranges_;
};

}  // namespace lifeline::reader
