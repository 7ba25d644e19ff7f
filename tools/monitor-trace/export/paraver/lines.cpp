#include "tools/monitor-trace/export/paraver/lines.hpp"

#include <fmt/core.h>

#include <cstring>

#include "tools/monitor-trace/support/radix_sort.hpp"

namespace lifeline::exports::paraver {
namespace {

constexpr size_t line_room = 256;

[[gnu::always_inline]] inline char* put_fields(char* out, auto... numbers) {
  ((*out = ':', out = put_decimal(out + 1, static_cast<int64_t>(numbers))), ...);
  return out;
}

}  // namespace

Lines::Lines(const Request& request, const Rows& rows, Sink& out)
    : out_(out), transfers_(request, rows) {
  // The CPU is not recorded, which 0 says.
  for (const Row& row : rows.all()) {
    auto& [text, size] = objects_.emplace_back();
    size = fmt::format(":0:1:{}:{}", row.process_place + 1, row.place + 1)
               .copy(text.data(), text.size());
  }
}

[[gnu::always_inline]] inline char* Lines::put_object(char* out, uint32_t row, Time time) const {
  const Object& object = objects_[row];
  std::memcpy(out, &object, sizeof object);
  return put_fields(out + object.size, time);
}

[[gnu::always_inline]] inline char* Lines::begin_line(char kind, uint32_t row, Time time) {
  char* const out = out_.room(line_room);
  *out = kind;
  return put_object(out + 1, row, time);
}

[[gnu::always_inline]] inline void Lines::end_line(char* end) {
  *end = '\n';
  out_.grow_to(end + 1);
  out_.end_record();
}

[[gnu::always_inline]] inline void Lines::write_event(std::span<const Record>& events) {
  char* out = begin_line('2', events.front().row, events.front().time);
  while (true) {
    out = put_fields(out, events.front().type & ~Record::attached, events.front().value);
    events = events.subspan(1);
    if (events.empty() || events.front().type < Record::attached) return end_line(out);
    out_.grow_to(out);
    out = out_.room(line_room);
  }
}

[[gnu::always_inline]] inline void Lines::write_state(const Record& state) {
  end_line(put_fields(begin_line('1', state.row, state.time), state.value, state.type));
}

void Lines::write_message(const Transfer& message) {
  char* out = put_fields(begin_line('3', message.from, message.send_begin), message.send_end);
  out = put_object(out, message.to, message.receive_begin);
  end_line(put_fields(out, message.receive_end, message.bytes, message.tag));
}

// Returns those that are due.
std::span<const Record> Lines::sort_into(std::vector<Record>& kept, std::vector<Record>& added,
                                         Time until) {
  kept.empty() ? kept.swap(added) : void(kept.insert(kept.end(), added.begin(), added.end()));
  added.clear();
  radix_sort(kept, spare_, [](const Record& record) { return record.time; });
  return {kept.begin(), std::partition_point(kept.begin(), kept.end(), [&](const Record& record) {
            return record.time < until;
          })};
}

void Lines::write(Batch& batch, Time until) {
  std::span<const Record> events = sort_into(kept_.events, batch.events, until);
  std::span<const Record> states = sort_into(kept_.states, batch.states, until);
  const auto due_events = std::ssize(events), due_states = std::ssize(states);
  const auto first_time = [&](std::span<const Record> records) {
    return records.empty() ? until : records.front().time;
  };
  while (true) {
    const Transfer* const message = messages_.peek();
    const Time sent = message != nullptr ? std::min(message->send_begin, until) : until;
    while (std::min(first_time(events), first_time(states)) < sent) {
      if (first_time(events) <= first_time(states)) {
        write_event(events);
      } else {
        write_state(states.front());
        states = states.subspan(1);
      }
    }
    if (sent == until) break;
    write_message(*message);
    messages_.pop();
  }
  kept_.events.erase(kept_.events.begin(), kept_.events.begin() + due_events);
  kept_.states.erase(kept_.states.begin(), kept_.states.begin() + due_states);
}

}  // namespace lifeline::exports::paraver
