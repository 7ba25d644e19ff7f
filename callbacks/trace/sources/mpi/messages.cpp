#include "callbacks/trace/sources/mpi/messages.hpp"

#include "callbacks/trace/recorder/events.hpp"

namespace lifeline::trace::mpi {
namespace {

using format::MpiUnrecorded;

// Ranks do not pause at the same message, so the n-th recorded send of a channel need not be its
// n-th recorded receive. What passes during a pause is therefore tallied by channel and direction.
// A tally is written when another needs its place, or before the next message that is recorded.
constexpr size_t tally_count = 1024;
constinit MpiUnrecorded tallies[tally_count];
constinit std::atomic<bool> tallies_waiting{false};

void write_tally(MpiUnrecorded& tally) {
  if (tally.order != 0) emit(std::exchange(tally, {}));
}

[[gnu::noinline]] void write_tallies() {
  const Guard guard;
  for (MpiUnrecorded& tally : tallies) write_tally(tally);
  tallies_waiting = false;
}

[[gnu::noinline]] void add_to_tally(const MpiUnrecorded& one) {
  const Guard guard;
  MpiUnrecorded& tally =
      tallies[mix(mix(one.communicator, one.peer), one.tag * 2 + one.sends) % tally_count];
  if (tally.communicator != one.communicator || tally.peer != one.peer || tally.tag != one.tag ||
      (tally.sends == 0) != (one.sends == 0)) {
    write_tally(tally);
  }
  tally = {
      one.communicator, one.peer, one.tag, tally.sends + one.sends, tally.receives + one.receives,
      one.order};
  tallies_waiting = true;
}

template <class Record>
void record(const Communicator& comm, const Envelope& envelope, Number order) {
  const int peer = comm.members.world_rank_of_peer(envelope.peer);
  if (peer < 0) return;
  const Record end{comm.id, Number(peer), Number(envelope.tag), envelope.bytes, order};
  if (!in_recorded_region()) [[unlikely]] {
    constexpr bool sent = std::is_same_v<Record, format::MpiSend>;
    return add_to_tally({end.communicator, end.peer, end.tag, sent, !sent, order});
  }
  if (tallies_waiting.load(std::memory_order_relaxed)) write_tallies();
  emit(end);
}

}  // namespace

void record_send(const Communicator& comm, const Envelope& envelope, Number order) {
  record<format::MpiSend>(comm, envelope, order);
}

void record_receive(const Communicator& comm, const Envelope& envelope, Number order) {
  record<format::MpiReceive>(comm, envelope, order);
}

void record_cancelled_send(const Communicator& comm, const Envelope& envelope, Number order) {
  const int peer = comm.members.world_rank_of_peer(envelope.peer);
  if (peer >= 0) emit(format::MpiCancelledSend{comm.id, Number(peer), Number(envelope.tag), order});
}

void record_abandoned_receive(const Communicator& comm, const Envelope& envelope, Number order) {
  const int peer = comm.members.world_rank_of_peer(envelope.peer);
  if (peer >= 0) emit(MpiUnrecorded{comm.id, Number(peer), Number(envelope.tag), 0, 1, order});
}

}  // namespace lifeline::trace::mpi
