#include "tools/monitor-trace/analysis/communication.hpp"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include "tools/monitor-trace/support/sorter.hpp"

namespace lifeline::analysis {
namespace {

class Matrix {
 public:
  void add(const Message& message) {
    if (message.from < 0 || message.to < 0) return;
    const Key key{group(message.from), group(message.to)};
    if (last_ == cells_.end() || last_->first != key) last_ = cells_.try_emplace(key).first;
    ++last_->second.messages;
    last_->second.bytes += message.bytes;
    while (cells_.size() > max_cells) coarsen();
  }

  void move_to(Communication& communication) const {
    communication.ranks_per_cell = ranks_per_cell_;
    for (const auto& [key, sums] : cells_) {
      communication.matrix.push_back({key.first, key.second, sums.messages, sums.bytes});
    }
  }

 private:
  using Key = std::pair<int, int>;
  struct Sums {
    uint64_t messages = 0, bytes = 0;
  };

  static constexpr size_t max_cells = 1 << 18;

  int group(int rank) const { return rank & -ranks_per_cell_; }

  void coarsen() {
    ranks_per_cell_ *= 2;
    for (const auto& [key, sums] : std::exchange(cells_, {})) {
      Sums& coarse = cells_[{group(key.first), group(key.second)}];
      coarse = {coarse.messages + sums.messages, coarse.bytes + sums.bytes};
    }
    last_ = cells_.end();
  }

  std::map<Key, Sums> cells_;
  std::map<Key, Sums>::iterator last_ = cells_.end();
  int ranks_per_cell_ = 1;
};

// A call that waited until `culprit` came.
struct Wait {
  uint32_t process, thread;
  reader::RegionIndex region;
  uint32_t culprit;
  Time begin, until;

  auto call() const { return std::tie(process, thread, begin); }

  // By call, and within one the longest first.
  bool operator<(const Wait& other) const {
    return std::tie(process, thread, begin, other.until, culprit) <
           std::tie(other.process, other.thread, other.begin, until, other.culprit);
  }
};

Wait wait_of(const Endpoint& waiter, const Endpoint& culprit) {
  return {waiter.process,  waiter.thread, waiter.region,
          culprit.process, waiter.begin,  culprit.begin};
}

class Summarizer {
 public:
  Summarizer(const reader::Run& run, const reader::Selection& selection, Communication& result)
      : run_(run), selection_(selection), result_(result) {}

  void add_messages(const Exchanges& exchanges) {
    Matrix matrix;
    Sorter<Wait> waits;
    exchanges.for_each_message([&](const Message& message) {
      const bool sent = message.has_sender && is_selected(message.sender);
      const bool received = message.has_receiver && is_selected(message.receiver);
      if (!sent && !received) return;
      count(message, sent, received);
      matrix.add(message);
      if (received && message.has_sender && message.sender.begin > message.receiver.begin) {
        waits.add(wait_of(message.receiver, message.sender));
      }
    });
    matrix.move_to(result_);

    // A call such as MPI_Waitall waits once, for the last of its senders.
    waits.finish();
    std::optional<Wait> previous;
    waits.for_each([&](const Wait& wait) {
      if (!previous || previous->call() != wait.call()) charge(wait, result_.late_senders);
      previous = wait;
    });
  }

  void add_collective(const Collective& collective) {
    const auto members = collective.members;
    by_arrival_.assign(members.begin(), members.end());
    std::sort(by_arrival_.begin(), by_arrival_.end(),
              [](const Endpoint& a, const Endpoint& b) { return a.begin < b.begin; });
    root_ = nullptr;
    for (const Endpoint& member : members) {
      if (run_.processes[member.process].rank == collective.root) root_ = &member;
    }
    bool selected = false;
    for (const Endpoint& member : members) {
      if (!is_selected(member)) continue;
      selected = true;
      if (const Endpoint* culprit = awaited(collective, member))
        charge(wait_of(member, *culprit), result_.late_arrivals);
    }
    result_.collectives += selected;
  }

 private:
  // A member can have waited only for one that came before it left.
  const Endpoint* awaited(const Collective& collective, const Endpoint& member) const {
    using format::Awaits;
    if (collective.awaits == Awaits::root)
      return root_ != nullptr && root_->begin <= member.end ? root_ : nullptr;
    if (collective.awaits == Awaits::nobody ||
        (collective.awaits == Awaits::root_awaits && &member != root_))
      return nullptr;
    return &std::partition_point(by_arrival_.begin() + 1, by_arrival_.end(),
                                 [&](const Endpoint& e) { return e.begin <= member.end; })[-1];
  }

  bool is_selected(const Endpoint& call) const {
    return call.end >= selection_.from && call.begin <= selection_.to &&
           selection_.threads.has(call.thread) && selection_.has(run_.processes[call.process]);
  }

  void count(const Message& message, bool sent, bool received) {
    result_.sent += sent;
    result_.received += received;
    result_.bytes_sent += sent ? message.bytes : 0;
    result_.bytes_received += received ? message.bytes : 0;
    result_.matched += message.matched();
    result_.unmatched_sends += !message.has_receiver;
    result_.unmatched_receives += !message.has_sender;
  }

  void charge(const Wait& wait, Delays& delays) const {
    const Time time = selection_.window().within({wait.begin, wait.until}).length();
    if (time == 0) return;
    delays.total += time;
    ++delays.count;
    delays.suffered[wait.process] += time;
    delays.caused[wait.culprit] += time;
    delays.by_call[wait.region] += time;
  }

  const reader::Run& run_;
  const reader::Selection& selection_;
  Communication& result_;
  std::vector<Endpoint> by_arrival_;  // the current collective's members
  const Endpoint* root_ = nullptr;
};

}  // namespace

Communication::Communication(const reader::Run& run, const Exchanges& exchanges,
                             const reader::Selection& selection) {
  for (Delays* delays : {&late_senders, &late_arrivals}) {
    delays->suffered.resize(run.processes.size());
    delays->caused.resize(run.processes.size());
  }
  Summarizer summarizer(run, selection, *this);
  summarizer.add_messages(exchanges);
  exchanges.for_each_collective(
      [&](const Collective& collective) { summarizer.add_collective(collective); });
}

}  // namespace lifeline::analysis
