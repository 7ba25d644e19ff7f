// The live requests, by handle.
//
// A handle does not name one request. Libraries give one handle to all sends that are already
// complete; and when a wait frees a request, another thread can be given its handle before the wait
// has returned to us. So a wait notes the `horizon` first, and means the newest request before it.
#pragma once

#include "callbacks/trace/sources/mpi/messages.hpp"

namespace lifeline::trace::mpi {

struct Request {
  // MPICH leaves the status of an exchange, MPI_Isendrecv, undefined: it is recorded as posted.
  enum class Kind : uint8_t { send, receive, exchange, collective };

  Use comm;
  Kind kind;
  bool persistent;
  Envelope envelope = {};  // Of a receive: as posted, so the peer and the tag may be wildcards.
  format::MpiCollective collective = {};
  Number order = 0;  // 0 while a persistent request is not active.
  bool cancelling = false;

  Request* next = nullptr;
  Handle handle = 0;
  Number added_at = 0;
};

inline Number horizon() { return last_order.load(std::memory_order_relaxed); }

// If not, a wait has nothing to describe.
bool any_requests();

void add_request(Handle handle, Request request);

// These do nothing for a handle that was not added.
void start_request(Handle handle, Number horizon, Handle new_handle);
void complete_request(Handle handle, Number horizon, const Status& status);
void mark_cancelled(Handle handle);
void free_request(Handle handle);

}  // namespace lifeline::trace::mpi
