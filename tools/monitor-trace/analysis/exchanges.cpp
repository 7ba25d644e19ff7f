#include "tools/monitor-trace/analysis/exchanges.hpp"

#include <algorithm>

#include "tools/monitor-trace/analysis/exchange_collector.hpp"
#include "tools/monitor-trace/reader/walk.hpp"

namespace lifeline::analysis {

struct Exchanges::Store : CollectedEnds {};

namespace {

// The sends or the receives, channel by channel, with cancelled sends left out.
class Places {
 public:
  explicit Places(const Sorter<MessageEnd>& ends) : cursor_(ends) { settle(); }

  const MessageEnd* peek() const { return cursor_.peek(); }
  const MessageEnd* real() const { return peek()->is_real() ? peek() : nullptr; }

  // How many messages the next end stands for.
  uint64_t left() const { return left_; }

  void take(uint64_t places) {
    if ((left_ -= places) != 0) return;
    cursor_.pop();
    settle();
  }

 private:
  void settle() {
    while (peek() != nullptr && (left_ = peek()->is_real() ? 1 : peek()->bytes) == 0) {
      const MessageEnd cancel = *peek();
      cursor_.pop();
      if (peek() != nullptr && peek()->is_real() && peek()->channel == cancel.channel &&
          peek()->order == cancel.order)
        cursor_.pop();
    }
  }

  Sorter<MessageEnd>::Cursor cursor_;
  uint64_t left_ = 0;
};

Message make_message(const MessageEnd* send, const MessageEnd* receive) {
  const MessageEnd& either = send != nullptr ? *send : *receive;
  return {.sender = send != nullptr ? send->call : Endpoint{},
          .receiver = receive != nullptr ? receive->call : Endpoint{},
          .communicator = either.channel.communicator,
          .bytes = either.bytes,
          .tag = static_cast<int32_t>(either.channel.tag),
          .has_sender = send != nullptr,
          .has_receiver = receive != nullptr,
          .from = either.channel.from,
          .to = either.channel.to};
}

}  // namespace

Exchanges::Exchanges(const reader::Run& run) : run_(run), store_(std::make_unique<Store>()) {
  if (!run.processes.front().is_mpi) return;
  reader::for_each_lane(run, {}, "Finding messages",
                        [&](const reader::Lane& lane, unsigned worker) {
                          if (!lane.process.is_mpi) return;
                          ExchangeCollector collector(run, lane.process, *store_, worker);
                          lane.walk(collector);
                        });
  store_->sends.finish();
  store_->receives.finish();
  store_->arrivals.finish();
}

Exchanges::~Exchanges() = default;

void Exchanges::for_each_aligned_message(const std::function<void(const Message&)>& use) const {
  Places sends(store_->sends), receives(store_->receives);
  // A sender that lost events may have lost the send of a receive that precedes all it has left.
  const auto send_is_lost = [&](const MessageEnd& send, const MessageEnd& receive) {
    return run_.processes[send.call.process].lost != 0 && send.is_real() && receive.is_real() &&
           receive.call.end < send.call.begin;
  };
  constexpr uint64_t stride = 1 << 16;
  Progress progress("Pairing messages", std::max(store_->sends.size(), store_->receives.size()));
  for (uint64_t done = 1; sends.peek() != nullptr || receives.peek() != nullptr; ++done) {
    if (done % stride == 0) progress.advance(stride);
    bool has_send = sends.peek() != nullptr, has_receive = receives.peek() != nullptr;
    if (has_send && has_receive) {
      const auto order = sends.peek()->channel <=> receives.peek()->channel;
      has_send = std::is_lt(order) ||
                 (std::is_eq(order) && !send_is_lost(*sends.peek(), *receives.peek()));
      has_receive = std::is_gteq(order);
    }
    const MessageEnd* send = has_send ? sends.real() : nullptr;
    const MessageEnd* receive = has_receive ? receives.real() : nullptr;
    if (send != nullptr || receive != nullptr) use(make_message(send, receive));
    const uint64_t places =
        std::min(has_send ? sends.left() : UINT64_MAX, has_receive ? receives.left() : UINT64_MAX);
    if (has_send) sends.take(places);
    if (has_receive) receives.take(places);
  }
}

void Exchanges::for_each_aligned_collective(
    const std::function<void(const Collective&)>& use) const {
  std::vector<Endpoint> members;
  Progress progress("Grouping collectives", store_->arrivals.size());
  for (Sorter<Arrival>::Cursor arrivals(store_->arrivals); arrivals.peek() != nullptr;) {
    const Arrival first = *arrivals.peek();
    members.clear();
    for (; arrivals.peek() != nullptr && arrivals.peek()->collective() == first.collective();
         arrivals.pop()) {
      members.push_back(arrivals.peek()->call);
    }
    progress.advance(members.size());
    use({members, first.awaits, first.root, first.carries_data});
  }
}

void Exchanges::correct(Endpoint& call) const {
  const reader::Clock& clock = run_.processes[call.process].clock;
  call.begin = clock.corrected(call.begin);
  call.end = clock.corrected(call.end);
}

void Exchanges::for_each_message(const std::function<void(const Message&)>& use) const {
  for_each_aligned_message([&](Message message) {
    if (message.has_sender) correct(message.sender);
    if (message.has_receiver) correct(message.receiver);
    // Only a trace whose messages form a cycle in time is left with this to do.
    if (message.matched())
      message.receiver.end = std::max(message.receiver.end, message.sender.begin);
    use(message);
  });
}

void Exchanges::for_each_collective(const std::function<void(const Collective&)>& use) const {
  std::vector<Endpoint> corrected;
  for_each_aligned_collective([&](Collective collective) {
    corrected.assign(collective.members.begin(), collective.members.end());
    for (Endpoint& call : corrected) correct(call);
    collective.members = corrected;
    use(collective);
  });
}

}  // namespace lifeline::analysis
