// A call is described after it has run: then its arguments are known to be valid, and the message
// does not wait for us.
#include "callbacks/trace/sources/mpi/handlers.hpp"
#include "callbacks/trace/sources/mpi/library.hpp"
#include "callbacks/trace/sources/mpi/polls.hpp"
#include "callbacks/trace/sources/mpi/requests.hpp"

namespace lifeline::trace::mpi {
namespace {

using enum Arg;

Envelope outgoing(const Call& call) {
  return {call.integer(peer), call.integer(tag), bytes_of(call.count(count), call.handle(type))};
}

Envelope received(const Call& call) {
  const Status found = call.status();
  return {found.source, found.tag, found.bytes};
}

// A message that is too long for its buffer is an error, but has been taken all the same.
bool delivered(int result) {
  int error_class = 0;
  if (result != 0) pmpi::Error_class(result, &error_class);
  return result == 0 || error_class == adapter.error_truncate;
}

int make_request(Call& call, bool persistent) {
  Use used(call.handle(comm));
  const int result = call.run();
  if (result != 0 || !used.find_or_adopt(call.handle(comm))) return result;

  Request made{std::move(used), Request::Kind::send, persistent};
  if (!persistent) made.order = take_order();
  if (call.has(peer)) {
    made.envelope = outgoing(call);
    if (!persistent) record_send(*made.comm, made.envelope, made.order);
  }
  if (call.has(source)) {
    made.kind = call.has(peer) ? Request::Kind::exchange : Request::Kind::receive;
    made.envelope.peer = call.integer(source);
    made.envelope.tag = call.integer(rtag);
    if (call.has(rtype)) made.envelope.bytes = bytes_of(call.count(rcount), call.handle(rtype));
  }
  if (made.envelope.peer != adapter.proc_null) {
    add_request(adapter.handle_at(call.pointer(request)), std::move(made));
  }
  return result;
}

}  // namespace

int on::send(Call& call) {
  Use used(call.handle(comm));
  const Number order = take_order();
  const int result = call.run();
  if (result == 0 && used.find_or_adopt(call.handle(comm))) {
    record_send(*used, outgoing(call), order);
  }
  return result;
}

// Also MPI_Sendrecv; and MPI_Mprobe, which is where its message is chosen and waited for.
int on::receive(Call& call) {
  const OwnStatus own(call);
  Use used(call.handle(comm));
  const Number order = take_order();
  const int result = call.run();
  if (delivered(result) && used.find_or_adopt(call.handle(comm))) {
    if (call.has(peer)) record_send(*used, outgoing(call), order);
    record_receive(*used, received(call), order);
  }
  return result;
}

int on::post(Call& call) { return make_request(call, false); }

int on::persistent(Call& call) { return make_request(call, true); }

int on::matched_probe(Call& call) {
  if (!decoding) return probe(call);
  const OwnStatus own(call);
  return poll(call, [&](int result) {
    Use used(call.handle(comm));
    if (result == 0 && used.find_or_adopt(call.handle(comm))) {
      record_receive(*used, received(call), take_order());
    }
  });
}

}  // namespace lifeline::trace::mpi
