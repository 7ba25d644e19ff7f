#include "callbacks/trace/sources/mpi/requests.hpp"

#include "callbacks/trace/recorder/events.hpp"
#include "callbacks/trace/sources/mpi/handle_table.hpp"
#include "callbacks/trace/sources/mpi/library.hpp"

namespace lifeline::trace::mpi {
namespace {

// MPI lets one thread at a time use a request, so one that was found needs the Guard no longer.
constinit HandleTable<Request> table;

void insert(Request* request, Handle handle) {
  request->handle = handle;
  request->added_at = take_order();
  table.insert(request);
}

Request*& find(Handle handle, Number horizon) {
  return table.find(handle, [&](const Request& other) { return other.added_at <= horizon; });
}

void destroy(Request* request) {
  request->~Request();
  discard(request);
}

void record_completion(const Request& request, const Status& status) {
  // Libraries leave the status of an ordinary send as it was.
  const bool cancelled = request.cancelling && status.cancelled;
  const Envelope& posted = request.envelope;
  if (request.kind == Request::Kind::send && cancelled) {
    record_cancelled_send(*request.comm, posted, request.order);
  } else if (request.kind == Request::Kind::receive && !cancelled) {
    record_receive(*request.comm, {status.source, status.tag, status.bytes}, request.order);
  } else if (request.kind == Request::Kind::exchange && posted.tag >= 0) {
    record_receive(*request.comm, posted, request.order);
  }
}

// The message is still taken from its channel, and later receives must not be paired with it.
void record_freed_receive(const Request& request) {
  alignas(8) char status[max_status_bytes] = {};
  int complete = 0;
  pmpi::Request_get_status(request.handle, &complete, status);
  if (complete != 0) {
    record_completion(request, adapter.decode_status(status));
  } else if (!request.cancelling && request.envelope.tag >= 0) {
    record_abandoned_receive(*request.comm, request.envelope, request.order);
  }
}

}  // namespace

bool any_requests() { return !table.empty(); }

void add_request(Handle handle, Request request) {
  auto* const added = make(std::move(request));
  if (added == nullptr) return;
  const Guard guard;
  insert(added, handle);
}

void start_request(Handle handle, Number horizon, Handle new_handle) {
  Request* request;
  {
    const Guard guard;
    Request*& link = find(handle, horizon);
    request = link;
    if (request == nullptr || !request->persistent) return;
    request->cancelling = false;
    if (new_handle != handle) insert(table.remove(link), new_handle);
  }
  request->order = take_order();
  if (request->kind == Request::Kind::send) {
    record_send(*request->comm, request->envelope, request->order);
  } else if (request->kind == Request::Kind::collective) {
    emit(request->collective);
  }
}

void complete_request(Handle handle, Number horizon, const Status& status) {
  Request* request;
  {
    const Guard guard;
    Request*& link = find(handle, horizon);
    request = link;
    if (request == nullptr) return;
    if (!request->persistent) table.remove(link);
  }
  if (request->order != 0) record_completion(*request, status);
  request->order = 0;
  if (!request->persistent) destroy(request);
}

void mark_cancelled(Handle handle) {
  const Guard guard;
  if (Request* const request = table.find(handle)) request->cancelling = true;
}

void free_request(Handle handle) {
  Request* request;
  {
    const Guard guard;
    request = table.remove(table.find(handle));
  }
  if (request == nullptr) return;
  if (request->order != 0 &&
      (request->kind == Request::Kind::receive || request->kind == Request::Kind::exchange)) {
    record_freed_receive(*request);
  }
  destroy(request);
}

}  // namespace lifeline::trace::mpi
