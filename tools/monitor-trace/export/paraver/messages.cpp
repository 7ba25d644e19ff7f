#include "tools/monitor-trace/export/paraver/messages.hpp"

#include <algorithm>

#include "tools/monitor-trace/export/messages.hpp"

namespace lifeline::exports::paraver {

Transfers::Transfers(const Request& request, const Rows& rows) {
  for_each_shown_message(
      request, rows, [&](const analysis::Message& message, const Row* from, const Row* to) {
        if (from == nullptr || to == nullptr) return;
        const analysis::Endpoint &sender = message.sender, &receiver = message.receiver;
        add({sender.begin, std::clamp(receiver.end, sender.begin, sender.end),
             std::max(receiver.begin, to->begin), receiver.end, message.bytes, from->index,
             to->index, message.tag});
      });
  finish();
}

}  // namespace lifeline::exports::paraver
