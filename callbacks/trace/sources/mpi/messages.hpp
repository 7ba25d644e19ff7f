// Writes the two ends of messages, so that a reader can pair them.
#pragma once

#include <atomic>

#include "callbacks/trace/sources/mpi/communicators.hpp"
#include "callbacks/trace/sources/mpi/guard.hpp"

namespace lifeline::trace::mpi {

// One end of a message, as the program names it.
struct Envelope {
  int peer;
  int tag;
  Number bytes;
};

[[gnu::visibility("hidden")]] inline constinit std::atomic<Number> last_order{0};

inline Number take_order() {
  if (concurrent_calls) return ++last_order;
  const Number order = last_order.load(std::memory_order_relaxed) + 1;
  last_order.store(order, std::memory_order_relaxed);
  return order;
}

// These record nothing if the peer is MPI_PROC_NULL, or belongs to another job.
void record_send(const Communicator& comm, const Envelope& envelope, Number order);
void record_receive(const Communicator& comm, const Envelope& envelope, Number order);
void record_cancelled_send(const Communicator& comm, const Envelope& envelope, Number order);

// For a receive whose completion will never be seen.
void record_abandoned_receive(const Communicator& comm, const Envelope& envelope, Number order);

}  // namespace lifeline::trace::mpi
