#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <vector>

namespace lifeline {

// Numbers things in the order in which any thread first asks for them.
template <class Key>
class Numbering {
 public:
  uint32_t number_of(const Key& key) {
    const std::lock_guard lock(mutex_);
    const auto [entry, is_new] = numbers_.try_emplace(key, keys_.size());
    if (is_new) keys_.push_back(&entry->first);
    return entry->second;
  }

  const std::vector<const Key*>& keys() const { return keys_; }

  // Moves the keys to `sorted`, so that their order does not depend on which thread came first,
  // and returns the place there of each number.
  std::vector<uint32_t> move_to(std::vector<Key>& sorted) {
    std::vector<uint32_t> places(keys_.size());
    for (keys_.clear(); !numbers_.empty();) {
      auto node = numbers_.extract(numbers_.begin());
      places[node.mapped()] = sorted.size();
      sorted.push_back(std::move(node.key()));
    }
    return places;
  }

 private:
  std::mutex mutex_;
  std::map<Key, uint32_t> numbers_;
  std::vector<const Key*> keys_;
};

}  // namespace lifeline
