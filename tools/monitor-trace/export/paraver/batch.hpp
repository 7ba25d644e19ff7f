#pragma once

#include <vector>

#include "tools/monitor-trace/export/paraver/codes.hpp"
#include "tools/monitor-trace/reader/clock.hpp"

namespace lifeline::exports::paraver {

using reader::Time;

// A state or an event, before it is text.
struct Record {
  // Added to the type of an event that goes on the line of the one before.
  static constexpr uint32_t attached = 1U << 31;

  Time time;
  int64_t value;  // of a state: its end
  uint32_t type;  // of a state: the State
  uint32_t row;
};

// Each row's records are in time order; those of different rows are in none.
struct Batch {
  std::vector<Record> events, states;

  size_t size() const { return events.size() + states.size(); }

  [[gnu::always_inline]] void add_event(const Record& event) { events.push_back(event); }
  void add_state(uint32_t row, State state, Time begin, Time end) {
    const Record record{begin, end, static_cast<uint32_t>(state), row};
    if (end > begin) states.push_back(record);
  }
};

}  // namespace lifeline::exports::paraver
