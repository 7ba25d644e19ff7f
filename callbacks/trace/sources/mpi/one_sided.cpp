#include "callbacks/trace/recorder/events.hpp"
#include "callbacks/trace/sources/mpi/communicators.hpp"
#include "callbacks/trace/sources/mpi/handlers.hpp"
#include "callbacks/trace/sources/mpi/library.hpp"

namespace lifeline::trace::mpi {
namespace {

using enum Arg;

// The atomic calls have no count: they move one element.
Number bytes_in(const Call& call, Arg elements, Arg element_type) {
  return bytes_of(call.has(elements) ? call.count(elements) : 1, call.handle(element_type));
}

// With MPI_NO_OP the origin's arguments are ignored, and may hold anything.
Number bytes_put(const Call& call) {
  const bool only_reads = call.has(op) && call.handle(op) == adapter.no_op;
  return call.has(type) && !only_reads ? bytes_in(call, count, type) : 0;
}

int transfer(Call& call, Number (*bytes_got)(const Call&)) {
  const Use window(call.handle(comm));
  const int result = call.run();
  if (result != 0 || !window) return result;
  if (const int target = window->members.world_rank_of_peer(call.integer(peer)); target >= 0) {
    emit(format::MpiOneSided{window->id, target, bytes_put(call), bytes_got(call)});
  }
  return result;
}

}  // namespace

int on::access(Call& call) {
  return transfer(call, [](const Call& done) {
    return done.has(rtype) ? bytes_in(done, rcount, rtype) : Number{0};
  });
}

int on::fetch(Call& call) {
  return transfer(call, [](const Call& done) { return bytes_in(done, count, type); });
}

int on::fence(Call& call) {
  const Use window(call.handle(comm));
  const int result = call.run();
  if (result == 0 && window) {
    emit(format::MpiCollective{window->id, -1, 0, 0, ++window->collectives,
                               format::Awaits::everyone});
  }
  return result;
}

}  // namespace lifeline::trace::mpi
