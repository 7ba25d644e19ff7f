// Calls that make or free a communicator or a window. The members agree on its key without a
// message, because each of them counts the same calls.
#include "callbacks/trace/sources/mpi/communicators.hpp"
#include "callbacks/trace/sources/mpi/guard.hpp"
#include "callbacks/trace/sources/mpi/handle_table.hpp"
#include "callbacks/trace/sources/mpi/handlers.hpp"

namespace lifeline::trace::mpi {
namespace {

// How often these processes have come together by a call that no others take part in.
struct Assemblies {
  Assemblies* next;
  Handle handle;
  Number count;
};

constinit HandleTable<Assemblies> assemblies;

Number count_assembly(Number kind) {
  const Guard guard;
  if (Assemblies* const seen = assemblies.find(kind)) return ++seen->count;
  if (Assemblies* const first = make(Assemblies{nullptr, kind, 0})) assemblies.insert(first);
  return 0;
}

Handle made_by(const Call& call) { return adapter.handle_at(call.pointer(Arg::made)); }

// For a call that is collective over its parent. `fill(members, parent)` finds the members.
template <class Fill>
int make_child(Call& call, Fill fill) {
  Use parent(call.handle(Arg::comm));
  const int result = call.run();
  if (result != 0 || !parent.find_or_adopt(call.handle(Arg::comm))) return result;
  const Number origin = mix(parent->key, ++parent->children);
  if (Members members; made_by(call) != adapter.comm_null && fill(members, *parent)) {
    add_communicator(made_by(call), members, origin, call.name());
  }
  return result;
}

}  // namespace

// Asks nothing about the new handle, which may be a window, or not yet usable after MPI_Comm_idup.
int on::duplicate(Call& call) {
  return make_child(call, [](Members& members, const Communicator& parent) {
    return members.clone(parent.members);
  });
}

int on::derive(Call& call) {
  return make_child(call, [&](Members& members, const Communicator&) {
    return members.ask_library(made_by(call));
  });
}

int on::assemble(Call& call) {
  const int result = call.run();
  Members members;
  if (result != 0 || made_by(call) == adapter.comm_null || !members.ask_library(made_by(call))) {
    return result;
  }
  // Threads may assemble one group at the same time, with different parents or tags.
  Number kind = members.hash();
  if (call.has(Arg::tag)) kind = mix(kind, call.integer(Arg::tag));
  if (call.has(Arg::comm)) {
    if (const Use parent(call.handle(Arg::comm)); parent) kind = mix(kind, parent->key);
  }
  add_communicator(made_by(call), members, mix(kind, count_assembly(kind)), call.name());
  return result;
}

// Forgets first: once the call has run, another thread may be given the same handle.
int on::free_handle(Call& call) {
  if (const void* const freed = call.pointer(Arg::freed)) {
    forget_communicator(adapter.handle_at(freed));
  }
  return call.run();
}

}  // namespace lifeline::trace::mpi
