#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <vector>

namespace lifeline::reader {

// Gives equal values one number while processes are loaded in parallel.
template <class Value>
class NameTable {
 public:
  uint32_t add(const Value& value) {
    const std::lock_guard lock(mutex_);
    return numbers_.try_emplace(value, numbers_.size()).first->second;
  }

  // Moves the values to `sorted`, so that their order does not depend on which thread came first,
  // and returns the place there of each number that `add` gave.
  std::vector<uint32_t> finish(std::vector<Value>& sorted) {
    std::vector<uint32_t> places(numbers_.size());
    while (!numbers_.empty()) {
      auto node = numbers_.extract(numbers_.begin());
      places[node.mapped()] = sorted.size();
      sorted.push_back(std::move(node.key()));
    }
    return places;
  }

 private:
  std::mutex mutex_;
  std::map<Value, uint32_t> numbers_;
};

}  // namespace lifeline::reader
