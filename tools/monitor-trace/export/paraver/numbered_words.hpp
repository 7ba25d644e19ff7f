#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

namespace lifeline::exports::paraver {

// The place of `word` among `words`, which have single spaces between them.
constexpr std::optional<uint32_t> place_among(std::string_view words, std::string_view word) {
  for (uint32_t place = 0; !words.empty(); ++place) {
    const size_t length = std::min(words.find(' '), words.size());
    if (words.substr(0, length) == word) return place;
    words.remove_prefix(std::min(length + 1, words.size()));
  }
  return {};
}

}  // namespace lifeline::exports::paraver
