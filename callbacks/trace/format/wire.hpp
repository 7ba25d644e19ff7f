// How a record lies in words. The low two bits of its first word give its form:
//
//   short enter, leave   tag:2 region:14 delta:16
//   wide                 tag:2 leave:1 region:29, then a word with delta + 1
//   general              tag:2 kind:7 words:7 [words:16, if that was 0] delta field... padding
//
// A delta is the ticks since the stream's previous record. In the general form each number is the
// LEB128 of its value + 1, so only padding is ever zero. Fields missing at the end read as 0.
#pragma once

#include "callbacks/trace/format/file.hpp"

namespace lifeline::format {

using RegionId = uint32_t;  // Counts from 1 in each process image.

enum class Tag : Word { general, enter, leave, wide };

inline constexpr unsigned tag_bits = 2;
inline constexpr unsigned kind_bits = 7;
inline constexpr unsigned short_region_bits = 14;
inline constexpr unsigned kind_limit = 1U << kind_bits;
inline constexpr unsigned short_length_limit = 1U << 7;
inline constexpr RegionId short_region_limit = 1U << short_region_bits;
inline constexpr RegionId region_limit = 1U << 29;
inline constexpr Ticks short_delta_limit = 1U << 16;
inline constexpr Ticks wide_delta_limit = 0xffffffff;
inline constexpr size_t max_number_bytes = 10;

// Longer texts and lists are cut to these.
inline constexpr size_t max_text_bytes = 8192;
inline constexpr size_t max_list_size = 2048;

constexpr uint64_t zigzag(int64_t value) {
  return static_cast<uint64_t>(value) << 1 ^ static_cast<uint64_t>(value >> 63);
}

constexpr int64_t unzigzag(uint64_t value) {
  return static_cast<int64_t>(value >> 1 ^ (0 - (value & 1)));
}

inline uint8_t* put_number(uint8_t* out, uint64_t value) {
  uint64_t rest = value + 1;
  // The largest value carries into a 65th bit.
  uint64_t carry = rest == 0 ? uint64_t{1} << 57 : 0;
  while (rest >= 0x80 || carry != 0) {
    *out++ = static_cast<uint8_t>(rest | 0x80);
    rest = rest >> 7 | carry;
    carry = 0;
  }
  *out++ = static_cast<uint8_t>(rest);
  return out;
}

// Never reads at or past `end`, whatever the bytes are.
inline uint64_t take_number(const uint8_t*& in, const uint8_t* end) {
  if (in == end || *in == 0) return 0;
  uint64_t value = 0;
  for (unsigned shift = 0; in != end && shift < 64; shift += 7) {
    const uint8_t byte = *in++;
    value |= static_cast<uint64_t>(byte & 0x7f) << shift;
    if (byte < 0x80) break;
  }
  return value - 1;
}

}  // namespace lifeline::format
