// Words to records. Any input is safe: nothing is read outside the words given.
#pragma once

#include <algorithm>
#include <type_traits>

#include "callbacks/trace/format/records/regions.hpp"

namespace lifeline::format {

// Takes a record's fields one after another. Texts and lists point into the record's bytes.
class FieldReader {
 public:
  FieldReader(const uint8_t* begin, const uint8_t* end) : in_(begin), end_(end) {}

  // An enum may come back with a value that it does not name.
  template <class Field>
  Field take() {
    const uint64_t number = take_number(in_, end_);
    const uint8_t* const begin = in_;
    const size_t size = std::min<uint64_t>(number, end_ - in_);
    if constexpr (std::is_same_v<Field, Text>) {
      in_ += size;
      return {reinterpret_cast<const char*>(begin), size};
    } else if constexpr (std::is_same_v<Field, List>) {
      for (size_t i = 0; i < size; ++i) take_number(in_, end_);
      return {size, begin, end_};
    } else if constexpr (std::is_same_v<Field, Signed>) {
      return unzigzag(number);
    } else {
      return static_cast<Field>(number);
    }
  }

 private:
  const uint8_t* in_;
  const uint8_t* end_;
};

// One record, good for as long as the words that it came from.
struct RawRecord {
  Ticks time = 0;
  unsigned kind = 0;                // Some row's `record_kind`, or a number from a newer writer.
  RegionId region = 0;              // Of an Enter or a Leave, whatever its form.
  const uint8_t* fields = nullptr;  // Of any other kind.
  const uint8_t* end = nullptr;

  bool is_crossing() const { return kind == Enter::record_kind || kind == Leave::record_kind; }

  template <class Record>
  bool is() const {
    return kind == Record::record_kind;
  }

  template <class Record>
  Record as() const {
    if constexpr (std::is_same_v<Record, Enter> || std::is_same_v<Record, Leave>) {
      return {region};
    } else {
      Record record;
      FieldReader reader(fields, end);
      Record::visit_fields(record,
                           [&]<class Field>(Field& field) { field = reader.take<Field>(); });
      return record;
    }
  }
};

// Walks the records of one block.
class Decoder {
 public:
  Decoder() = default;
  Decoder(const Word* words, size_t count, Ticks start)
      : next_(words), end_(words + count), time_(start) {}

  // False at the block's end, and at damage, which leaves `words_left` above 0.
  [[gnu::always_inline]] bool next(RawRecord& record) {
    if (next_ == end_) return false;
    const Word word = *next_;
    const Word tag = word & ((1U << tag_bits) - 1);
    static_assert(Enter::record_kind == Word(Tag::enter) && Leave::record_kind == Word(Tag::leave));
    if (tag == Enter::record_kind || tag == Leave::record_kind) [[likely]] {
      record.kind = tag;
      record.region = word >> tag_bits & (short_region_limit - 1);
      time_ += word >> (tag_bits + short_region_bits);
      ++next_;
    } else if (!(Tag{tag} == Tag::wide ? take_wide(word, record) : take_general(word, record))) {
      return false;
    }
    record.time = time_;
    return true;
  }

  size_t words_left() const { return end_ - next_; }

 private:
  [[gnu::always_inline]] bool take_wide(Word word, RawRecord& record) {
    if (words_left() < 2 || next_[1] == 0) return false;
    record.kind = (word >> tag_bits & 1) != 0 ? Leave::record_kind : Enter::record_kind;
    record.region = word >> (tag_bits + 1);
    time_ += next_[1] - 1;
    next_ += 2;
    return true;
  }

  [[gnu::always_inline]] bool take_general(Word word, RawRecord& record) {
    const size_t short_length = word >> (tag_bits + kind_bits) & (short_length_limit - 1);
    const size_t length = short_length != 0 ? short_length : word >> 16;
    record.kind = word >> tag_bits & (kind_limit - 1);
    if (record.kind == 0 || length == 0 || length > words_left()) return false;
    const uint8_t* in = reinterpret_cast<const uint8_t*>(next_) + (short_length != 0 ? 2 : 4);
    next_ += length;
    record.end = reinterpret_cast<const uint8_t*>(next_);
    time_ += take_number(in, record.end);
    record.fields = in;
    if (record.is_crossing()) record.region = static_cast<RegionId>(take_number(in, record.end));
    return true;
  }

  const Word* next_ = nullptr;
  const Word* end_ = nullptr;
  Ticks time_ = 0;
};

}  // namespace lifeline::format
