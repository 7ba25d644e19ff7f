#pragma once

#include "tools/monitor-trace/export/rows.hpp"
#include "tools/monitor-trace/support/sorter.hpp"

namespace lifeline::exports::paraver {

// Paraver calls the first of each two times logical, and the second physical.
struct Transfer {
  Time send_begin, send_end, receive_begin, receive_end;
  uint64_t bytes;
  uint32_t from, to;  // rows
  int32_t tag;

  bool operator<(const Transfer& other) const { return send_begin < other.send_begin; }
};

// The messages with both ends on a row, by the time of sending.
struct Transfers : Sorter<Transfer> {
  Transfers(const Request& request, const Rows& rows);
};

}  // namespace lifeline::exports::paraver
