#include "tools/monitor-trace/analysis/exchange_collector.hpp"

#include <utility>

namespace lifeline::analysis {

uint64_t ExchangeCollector::communicator(uint64_t id) const {
  const auto known = process_.communicators.find(id);
  const uint64_t key = known != process_.communicators.end() ? known->second.key : ~id;
  return key + process_.job * 0x9e3779b97f4a7c15;
}

void ExchangeCollector::add_placeholder(Sorter<MessageEnd>& ends, const Channel& channel,
                                        uint64_t order, uint64_t places) {
  ends.add({channel, order, places, {process_.index, thread_, MessageEnd::placeholder, 0, 0}},
           worker_);
}

void ExchangeCollector::record(const format::RawRecord& record, Time now, reader::Call* innermost) {
  switch (record.kind) {
    case format::MpiSend::record_kind: {
      const auto send = record.as<format::MpiSend>();
      sends_.push_back({outgoing(send), send.order, send.bytes, {}});
      break;
    }
    case format::MpiReceive::record_kind: {
      const auto receive = record.as<format::MpiReceive>();
      receives_.push_back({incoming(receive), receive.order, receive.bytes, {}});
      break;
    }
    case format::MpiCollective::record_kind: {
      const auto part = record.as<format::MpiCollective>();
      if (part.sequence == 0) return;
      arrivals_.push_back({communicator(part.communicator),
                           part.sequence,
                           {},
                           static_cast<int32_t>(part.root),
                           part.awaits,
                           part.bytes_received != 0});
      break;
    }
    case format::MpiCancelledSend::record_kind: {
      const auto send = record.as<format::MpiCancelledSend>();
      return add_placeholder(ends_.sends, outgoing(send), send.order, 0);
    }
    case format::MpiUnrecorded::record_kind: {
      const auto missed = record.as<format::MpiUnrecorded>();
      if (missed.sends != 0)
        add_placeholder(ends_.sends, outgoing(missed), missed.order, missed.sends);
      if (missed.receives != 0)
        add_placeholder(ends_.receives, incoming(missed), missed.order, missed.receives);
      return;
    }
    case format::FailedPolls::record_kind:
      polled_ = process_.clock.duration(record.as<format::FailedPolls>().ticks);
      return;
    default:
      return;
  }
  if (innermost == nullptr || innermost->activity != reader::Activity::mpi) {
    flush({process_.index, thread_, innermost ? innermost->region : process_.regions[0].region, now,
           now});
  }
}

void ExchangeCollector::leave_mpi(const reader::Call& call, Time now) {
  const Time duration = now - call.begin;
  const bool has_facts = !sends_.empty() || !receives_.empty() || !arrivals_.empty();
  flush({process_.index, thread_, call.region, call.begin, now});
  if (polled_ >= 0) {
    looked_for_ += std::min(std::exchange(polled_, -1), duration);
  } else if (!has_facts && run_.regions[call.region].name.ends_with("robe")) {
    looked_for_ += duration;
  } else {
    looked_for_ = 0;
  }
}

void ExchangeCollector::flush(const Endpoint& call) {
  for (MessageEnd& send : sends_) {
    send.call = call;
    ends_.sends.add(send, worker_);
  }
  for (MessageEnd& receive : receives_) {
    receive.call = call;
    receive.call.begin -= looked_for_;
    ends_.receives.add(receive, worker_);
  }
  for (Arrival& arrival : arrivals_) {
    arrival.call = call;
    ends_.arrivals.add(arrival, worker_);
  }
  sends_.clear();
  receives_.clear();
  arrivals_.clear();
}

}  // namespace lifeline::analysis
