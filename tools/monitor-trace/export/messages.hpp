#pragma once

#include "tools/monitor-trace/export/rows.hpp"

namespace lifeline::exports {

// Calls use(message, sender's row, receiver's row) for each message with a selected end. The row is
// null for an end that is not selected or was not recorded.
template <class Use>
void for_each_shown_message(const Request& request, const Rows& rows, Use&& use) {
  const auto row_at = [&](bool recorded, const analysis::Endpoint& call, Time moment) {
    const Row* row = recorded ? rows.find(call.process, call.thread) : nullptr;
    return row != nullptr && row->begin <= moment && moment <= row->end ? row : nullptr;
  };
  request.input.trace.exchanges().for_each_message([&](const analysis::Message& message) {
    const Row* from = row_at(message.has_sender, message.sender, message.sender.begin);
    const Row* to = row_at(message.has_receiver, message.receiver, message.receiver.end);
    if (from != nullptr || to != nullptr) use(message, from, to);
  });
}

}  // namespace lifeline::exports
