// Declares a kind of record in one row, from which come its struct, its encoding, its decoding and
// the description that each trace carries:
//
//   LIFELINE_RECORD(Value, value, 23, event, (Number, name), (Signed, value));
//
// A field is a Number, Signed, Address, Text, List or an enum. Once a kind is released, its fields
// may only be added to at the end; anything else needs a new format version.
#pragma once

#include <boost/preprocessor/seq/for_each.hpp>
#include <boost/preprocessor/stringize.hpp>
#include <boost/preprocessor/tuple/elem.hpp>
#include <boost/preprocessor/variadic/to_seq.hpp>

#include "callbacks/trace/format/wire.hpp"

namespace lifeline::format {

using Number = uint64_t;
using Signed = int64_t;
using Address = uint64_t;
using Text = std::string_view;  // Any bytes; a zero byte is stored as a space.

// Numbers: a writer's array, or a view of the bytes of a record that was read.
class List {
 public:
  constexpr List() = default;
  constexpr List(const uint64_t* values, size_t size)
      : values_(values), size_(size < max_list_size ? size : max_list_size) {}
  constexpr List(size_t size, const uint8_t* encoded, const uint8_t* end)
      : encoded_(encoded), end_(end), size_(size) {}

  constexpr size_t size() const { return size_; }

  template <class Function>
  void for_each(Function&& function) const {
    const uint8_t* in = encoded_;
    for (size_t i = 0; i < size_; ++i) function(values_ ? values_[i] : take_number(in, end_));
  }

 private:
  const uint64_t* values_ = nullptr;
  const uint8_t* encoded_ = nullptr;
  const uint8_t* end_ = nullptr;
  size_t size_ = 0;
};

enum class Role : uint8_t {
  process,  // In the process's stream: definitions, and what concerns all threads.
  thread,   // In a thread's stream, and written even while recording is paused.
  event,    // In a thread's stream. These are what "recorded" and "lost" count.
  fact,     // Says more about the thread's innermost open region, at the previous record's time.
};

// Each row specialises this, so a number that is used twice does not compile.
template <unsigned number>
struct RecordWithNumber {};

}  // namespace lifeline::format

#define LIFELINE_FIELD_TYPE(field) BOOST_PP_TUPLE_ELEM(0, field)
#define LIFELINE_FIELD_NAME(field) BOOST_PP_TUPLE_ELEM(1, field)
#define LIFELINE_FIELD_MEMBER(r, data, field) \
  LIFELINE_FIELD_TYPE(field) LIFELINE_FIELD_NAME(field){};
#define LIFELINE_FIELD_VISIT(r, data, field) visitor(self.LIFELINE_FIELD_NAME(field));
#define LIFELINE_FIELD_TEXT(r, data, field) \
  " " BOOST_PP_STRINGIZE(LIFELINE_FIELD_NAME(field)) ":" BOOST_PP_STRINGIZE(LIFELINE_FIELD_TYPE(field))
#define LIFELINE_EACH_FIELD(macro, ...) \
  BOOST_PP_SEQ_FOR_EACH(macro, ~, BOOST_PP_VARIADIC_TO_SEQ(__VA_ARGS__))

#define LIFELINE_RECORD(Type, name_, number_, role_, ...)                      \
  struct Type {                                                                \
    LIFELINE_EACH_FIELD(LIFELINE_FIELD_MEMBER, __VA_ARGS__)                    \
    static constexpr unsigned record_kind = number_;                           \
    static constexpr Role record_role = Role::role_;                           \
    static constexpr Text record_name = #name_;                                \
    static constexpr Text record_fields =                                      \
        Text(LIFELINE_EACH_FIELD(LIFELINE_FIELD_TEXT, __VA_ARGS__)).substr(1); \
    template <class Self, class Visitor>                                       \
    static constexpr void visit_fields(Self& self, Visitor&& visitor) {        \
      LIFELINE_EACH_FIELD(LIFELINE_FIELD_VISIT, __VA_ARGS__)                   \
    }                                                                          \
  };                                                                           \
  template <>                                                                  \
  struct RecordWithNumber<number_> {                                           \
    static_assert(number_ > 0 && number_ < kind_limit);                        \
    using type = Type;                                                         \
  }
