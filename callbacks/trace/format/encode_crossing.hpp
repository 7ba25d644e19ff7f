// Entering or leaving a region, in the shortest form that holds it.
#pragma once

#include "callbacks/trace/format/encode.hpp"
#include "callbacks/trace/format/records/regions.hpp"

namespace lifeline::format {

inline constexpr size_t max_crossing_words = max_words(Enter{});

// `tag` is enter or leave. Returns how many words it took.
inline size_t encode_crossing(Tag tag, RegionId region, Ticks delta, Word* words) {
  if (fits_short(region, delta)) {
    words[0] = encode_short(tag, region, delta);
    return 1;
  }
  if (region < region_limit && delta < wide_delta_limit) {
    words[0] = static_cast<Word>(Tag::wide) | (region << 1 | Word{tag == Tag::leave}) << tag_bits;
    words[1] = static_cast<Word>(delta + 1);
    return 2;
  }
  return tag == Tag::enter ? encode(Enter{region}, delta, words)
                           : encode(Leave{region}, delta, words);
}

}  // namespace lifeline::format
