#pragma once

#include <tuple>
#include <vector>

#include "callbacks/trace/format/records/mpi.hpp"
#include "tools/monitor-trace/analysis/exchanges.hpp"
#include "tools/monitor-trace/reader/visitor.hpp"
#include "tools/monitor-trace/support/sorter.hpp"

namespace lifeline::analysis {

// MPI delivers the messages of one channel in the order in which they were posted, at both ends.
struct Channel {
  uint64_t communicator;
  int32_t from, to;
  int64_t tag;

  auto operator<=>(const Channel&) const = default;  // NOLINT(modernize-use-nullptr): no pointer
};

struct MessageEnd {
  // In place of a region: this stands for `bytes` messages that have no record. With 0 it cancels
  // the send of the same order, before which it sorts.
  static constexpr reader::RegionIndex placeholder = UINT32_MAX;

  Channel channel;
  uint64_t order;
  uint64_t bytes;
  Endpoint call;

  bool is_real() const { return call.region != placeholder; }

  bool operator<(const MessageEnd& other) const {
    if (channel != other.channel) return channel < other.channel;
    return order != other.order ? order < other.order : call.region > other.call.region;
  }
};

// A member's part in a collective.
struct Arrival {
  uint64_t communicator;
  uint64_t sequence;
  Endpoint call;
  int32_t root;
  format::Awaits awaits;
  bool carries_data;

  auto collective() const { return std::tie(communicator, sequence); }

  bool operator<(const Arrival& other) const {
    return collective() != other.collective() ? collective() < other.collective()
                                              : call.process < other.call.process;
  }
};

struct CollectedEnds {
  Sorter<MessageEnd> sends, receives;
  Sorter<Arrival> arrivals;
};

// Pairs the facts about messages and collectives with the calls that they are about.
class ExchangeCollector : public reader::Visitor {
 public:
  ExchangeCollector(const reader::Run& run, const reader::Process& process, CollectedEnds& ends,
                    unsigned worker)
      : run_(run), process_(process), ends_(ends), worker_(worker) {}

  void begin_thread(const reader::Thread& thread) {
    thread_ = thread.number;
    looked_for_ = 0;
  }

  void leave(const reader::Call& call, Time now, reader::Exit) {
    if (call.activity == reader::Activity::mpi) leave_mpi(call, now);
  }

  void record(const format::RawRecord& record, Time now, reader::Call* innermost);

 private:
  void leave_mpi(const reader::Call& call, Time now);
  void flush(const Endpoint& call);
  uint64_t communicator(uint64_t id) const;
  void add_placeholder(Sorter<MessageEnd>& ends, const Channel& channel, uint64_t order,
                       uint64_t places);

  template <class Record>
  Channel outgoing(const Record& record) const {
    return {communicator(record.communicator), process_.rank, static_cast<int32_t>(record.peer),
            static_cast<int64_t>(record.tag)};
  }

  template <class Record>
  Channel incoming(const Record& record) const {
    Channel channel = outgoing(record);
    std::swap(channel.from, channel.to);
    return channel;
  }

  const reader::Run& run_;
  const reader::Process& process_;
  CollectedEnds& ends_;
  unsigned worker_;
  uint32_t thread_ = 0;
  std::vector<MessageEnd> sends_, receives_;  // of the open call
  std::vector<Arrival> arrivals_;
  Time polled_ = -1;     // the open call's time in failed polls, if it is a run of them
  Time looked_for_ = 0;  // in the probes and polls just before the open call
};

}  // namespace lifeline::analysis
