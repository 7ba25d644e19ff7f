#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "tools/monitor-trace/reader/process.hpp"

namespace lifeline::reader {

// Numbers that the user chose; all numbers if none was.
class NumberSet {
 public:
  NumberSet() = default;

  // Reads "0,4-7 9". Throws Failure, with `option` in the message.
  NumberSet(std::string_view text, std::string_view option);

  bool is_all() const { return ranges_.empty(); }

  bool has(int64_t number) const {
    return is_all() || std::any_of(ranges_.begin(), ranges_.end(), [&](const auto& range) {
             return range.first <= number && number <= range.second;
           });
  }

 private:
  std::vector<std::pair<int64_t, int64_t>> ranges_;
};

// Reads "1.5", which is seconds, or "200 ms". Throws Failure, with `option` in the message.
Time parse_time(std::string_view text, std::string_view option);

// The part of a run to look at; by default all of it.
struct Selection {
  NumberSet ranks;
  NumberSet pids;
  NumberSet threads;  // by Thread::number
  Time from = -never;
  Time to = never;

  bool has(const Process& process) const {
    return ranks.has(process.rank) && pids.has(static_cast<int64_t>(process.pid));
  }

  bool is_all() const {
    return ranks.is_all() && pids.is_all() && threads.is_all() && from == -never && to == never;
  }

  Interval window() const { return {from, to}; }
};

}  // namespace lifeline::reader
