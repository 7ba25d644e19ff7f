// Records to words. Nothing here allocates or calls out, so it runs in signal handlers.
#pragma once

#include <cstring>
#include <type_traits>

#include "callbacks/trace/format/record.hpp"

namespace lifeline::format {

constexpr bool fits_short(RegionId region, Ticks delta) {
  return region < short_region_limit && delta < short_delta_limit;
}

// `tag` is enter or leave.
constexpr Word encode_short(Tag tag, RegionId region, Ticks delta) {
  return static_cast<Word>(tag) | region << tag_bits |
         static_cast<Word>(delta) << (tag_bits + short_region_bits);
}

namespace detail {

constexpr Text clipped(Text text) {
  return {text.data(), text.size() < max_text_bytes ? text.size() : max_text_bytes};
}

template <class Field>
constexpr size_t max_field_bytes(const Field& field) {
  if constexpr (std::is_same_v<Field, Text>) return max_number_bytes + clipped(field).size();
  if constexpr (std::is_same_v<Field, List>) return max_number_bytes * (1 + field.size());
  return max_number_bytes;
}

template <class Field>
uint8_t* put_field(uint8_t* out, const Field& field) {
  if constexpr (std::is_same_v<Field, Text>) {
    out = put_number(out, clipped(field).size());
    for (const char c : clipped(field)) *out++ = c == '\0' ? ' ' : c;
    return out;
  } else if constexpr (std::is_same_v<Field, List>) {
    out = put_number(out, field.size());
    field.for_each([&](uint64_t value) { out = put_number(out, value); });
    return out;
  } else if constexpr (std::is_same_v<Field, Signed>) {
    return put_number(out, zigzag(field));
  } else {
    return put_number(out, static_cast<uint64_t>(field));
  }
}

}  // namespace detail

// The room that `encode` may need.
template <class Record>
constexpr size_t max_words(const Record& record) {
  size_t bytes = sizeof(Word) + max_number_bytes;
  Record::visit_fields(record, [&](const auto& field) { bytes += detail::max_field_bytes(field); });
  return (bytes + sizeof(Word) - 1) / sizeof(Word);
}

// Writes a record in the general form and returns how many words it took.
template <class Record>
size_t encode(const Record& record, Ticks delta, Word* words) {
  const bool long_header = max_words(record) >= short_length_limit;
  auto* const begin = reinterpret_cast<uint8_t*>(words);
  uint8_t* out = put_number(begin + (long_header ? 4 : 2), delta);
  Record::visit_fields(record, [&](const auto& field) { out = detail::put_field(out, field); });
  while ((out - begin) % sizeof(Word) != 0) *out++ = 0;

  const auto length = static_cast<Word>((out - begin) / sizeof(Word));
  const Word header =
      Record::record_kind << tag_bits | length << (long_header ? 16 : tag_bits + kind_bits);
  std::memcpy(begin, &header, long_header ? 4 : 2);
  return length;
}

}  // namespace lifeline::format
