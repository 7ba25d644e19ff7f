#pragma once

#include <functional>
#include <memory>
#include <span>

#include "callbacks/trace/format/records/mpi.hpp"
#include "tools/monitor-trace/reader/run.hpp"

namespace lifeline::analysis {

using reader::Time;

// The MPI call in which a rank took its part in a message or a collective.
struct Endpoint {
  uint32_t process;  // into Run::processes
  uint32_t thread;   // Thread::number
  reader::RegionIndex region;
  // For a receive, earlier than the call by the time spent probing or polling just before it.
  Time begin;
  Time end;
};

// It leaves at sender.begin and has arrived by receiver.end, which is never earlier.
struct Message {
  Endpoint sender;
  Endpoint receiver;
  uint64_t communicator;  // Communicator::key, made distinct between jobs
  uint64_t bytes;
  int32_t tag;
  bool has_sender, has_receiver;  // The other end may not have been recorded.
  int32_t from, to;               // world ranks

  bool matched() const { return has_sender && has_receiver; }
};

struct Collective {
  std::span<const Endpoint> members;  // those that were recorded
  format::Awaits awaits;
  int32_t root;  // a world rank, or -1
  bool carries_data;
};

// The messages and collectives of a whole run. However many they are, they take bounded memory.
// Times are corrected by the clocks' shifts as those stand when they are read.
class Exchanges {
 public:
  explicit Exchanges(const reader::Run& run);
  ~Exchanges();

  // Channel by channel, each in the order of sending.
  void for_each_message(const std::function<void(const Message&)>& use) const;

  void for_each_collective(const std::function<void(const Collective&)>& use) const;

  // The same in aligned time, in which a message may go backwards.
  void for_each_aligned_message(const std::function<void(const Message&)>& use) const;
  void for_each_aligned_collective(const std::function<void(const Collective&)>& use) const;

 private:
  struct Store;

  void correct(Endpoint& call) const;

  const reader::Run& run_;
  std::unique_ptr<Store> store_;
};

}  // namespace lifeline::analysis
