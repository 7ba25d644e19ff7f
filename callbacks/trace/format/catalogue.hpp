// Every kind of record, for code that handles them all alike.
#pragma once

#include <array>
#include <utility>

#include "callbacks/trace/format/decode.hpp"
#include "callbacks/trace/format/records/causal.hpp"
#include "callbacks/trace/format/records/counters.hpp"
#include "callbacks/trace/format/records/lifecycle.hpp"
#include "callbacks/trace/format/records/mpi.hpp"
#include "callbacks/trace/format/records/process.hpp"
#include "callbacks/trace/format/records/regions.hpp"
#include "callbacks/trace/format/records/samples.hpp"
#include "callbacks/trace/format/records/sync.hpp"

namespace lifeline::format {

namespace detail {

template <unsigned number>
constexpr KindDefinition describe() {
  if constexpr (requires { typename RecordWithNumber<number>::type; }) {
    using Record = typename RecordWithNumber<number>::type;
    return {number, Record::record_role, Record::record_name, Record::record_fields};
  }
  return {};
}

template <unsigned... numbers>
constexpr auto describe_all(std::integer_sequence<unsigned, numbers...>) {
  return std::array{describe<numbers>()...};
}

}  // namespace detail

// Indexed by kind; a number that is not in use has no name. Each file starts with these.
inline constexpr std::array<KindDefinition, kind_limit> catalogue =
    detail::describe_all(std::make_integer_sequence<unsigned, kind_limit>());

// Calls visitor(name, type, value) for each field of a record, by its kind's description, which
// may be the file's own. `type` is the row's word for it; `value` is a Signed, a Text, a List or,
// for any other type, a Number.
template <class Visitor>
void for_each_field(const KindDefinition& kind, const RawRecord& record, Visitor&& visitor) {
  if (record.is_crossing()) return visitor(Text("region"), Text("Number"), Number{record.region});
  FieldReader reader(record.fields, record.end);
  for (Text rest = kind.fields; !rest.empty();) {
    const Text field = rest.substr(0, rest.find(' '));
    rest.remove_prefix(std::min(field.size() + 1, rest.size()));
    const Text name = field.substr(0, field.find(':'));
    const Text type = field.substr(std::min(name.size() + 1, field.size()));
    if (type == "Text") {
      visitor(name, type, reader.take<Text>());
    } else if (type == "List") {
      visitor(name, type, reader.take<List>());
    } else if (type == "Signed") {
      visitor(name, type, reader.take<Signed>());
    } else {
      visitor(name, type, reader.take<Number>());
    }
  }
}

}  // namespace lifeline::format
