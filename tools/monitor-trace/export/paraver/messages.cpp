#include "tools/monitor-trace/export/messages.hpp"

#include "tools/monitor-trace/export/paraver/stream_feed.hpp"
#include "tools/monitor-trace/support/sorter.hpp"

namespace lifeline::exports::paraver {
namespace {

// Paraver calls the first of each two times logical, and the second physical.
struct Transfer {
  Time send_begin, send_end, receive_begin, receive_end;
  uint64_t bytes;
  uint32_t from, to;  // rows
  int32_t tag;

  bool operator<(const Transfer& other) const { return send_begin < other.send_begin; }
};

class Messages : public Feed {
 public:
  explicit Messages(const Context& context) {
    for (const Row& row : context.rows.all()) objects_.push_back(object_of(row));
    for_each_shown_message(
        context.request, context.rows,
        [&](const analysis::Message& message, const Row* from, const Row* to) {
          if (from == nullptr || to == nullptr) return;
          const analysis::Endpoint &sender = message.sender, &receiver = message.receiver;
          transfers_.add({sender.begin, std::clamp(receiver.end, sender.begin, sender.end),
                          std::max(receiver.begin, to->begin), receiver.end, message.bytes,
                          from->index, to->index, message.tag});
        });
    transfers_.finish();
    cursor_.emplace(transfers_);
  }

  void fill(size_t count) override {
    for (; out.lines.size() < count && cursor_->peek() != nullptr; cursor_->pop()) {
      const Transfer& next = *cursor_->peek();
      out.add(next.send_begin, "3:", objects_[next.from], ':', next.send_begin, ':', next.send_end,
              ':', objects_[next.to], ':', next.receive_begin, ':', next.receive_end, ':',
              next.bytes, ':', next.tag);
    }
  }

 private:
  std::vector<std::string> objects_;  // by row
  Sorter<Transfer> transfers_;
  std::optional<Sorter<Transfer>::Cursor> cursor_;
};

}  // namespace

std::unique_ptr<Feed> open_messages(const Context& context) {
  return std::make_unique<Messages>(context);
}

}  // namespace lifeline::exports::paraver
