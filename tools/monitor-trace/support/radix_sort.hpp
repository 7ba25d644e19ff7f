#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>
#include <vector>

namespace lifeline {

// A stable sort by key(item), an int64_t, that takes one pass for every 12 bits in which the keys
// differ. `spare` is room that the next call can use again.
template <class Item, class Key>
void radix_sort(std::vector<Item>& items, std::vector<Item>& spare, Key key) {
  const auto less = [&](const Item& a, const Item& b) { return key(a) < key(b); };
  if (std::is_sorted(items.begin(), items.end(), less)) return;
  int64_t least = INT64_MAX, most = INT64_MIN;
  for (const Item& item : items) {
    least = std::min(least, key(item));
    most = std::max(most, key(item));
  }
  const auto distance = [&](int64_t to) { return static_cast<uint64_t>(to) - least; };
  const unsigned bits = std::bit_width(distance(most)), passes = (bits + 11) / 12;
  const unsigned digit_bits = (bits + passes - 1) / passes;
  spare.resize(items.size());
  for (unsigned shift = 0; shift < bits; shift += digit_bits) {
    const auto digit = [&](const Item& item) {
      return distance(key(item)) >> shift & ((1U << digit_bits) - 1);
    };
    std::vector<uint32_t> places(size_t{1} << digit_bits);
    for (const Item& item : items) ++places[digit(item)];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
    for (const Item& item : items) spare[places[digit(item)]++] = item;
    items.swap(spare);
  }
}

}  // namespace lifeline
