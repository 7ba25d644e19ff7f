#include "callbacks/trace/sources/mpi/communicators.hpp"

#include "callbacks/trace/sources/mpi/guard.hpp"
#include "callbacks/trace/sources/mpi/handle_table.hpp"

namespace lifeline::trace::mpi {
namespace {

enum Origin : Number { world_origin, self_origin, unseen_origin };

constinit HandleTable<Communicator> table;
constinit std::atomic<Number> next_id{0};

Communicator describe(Handle handle, const Members& members, Number origin, const char* name) {
  const Communicator made{nullptr, handle, next_id++, mix(origin, members.hash()), members};
  members.define(made.id, made.key, name);
  return made;
}

}  // namespace

constinit Communicator Use::world{};

Communicator* Use::look_up(Handle handle) {
  const Guard guard;
  Communicator* const found = table.find(handle);
  if (found != nullptr) ++found->users;
  return found;
}

void Use::release(Communicator* communicator) {
  const Guard guard;
  if (--communicator->users != 0) return;
  communicator->members.release();
  discard(communicator);
}

bool Use::adopt(Handle handle) {
  if (Members members; members.ask_library(handle)) {
    if (handle == adapter.comm_self) {
      add_communicator(handle, members, self_origin, "MPI_COMM_SELF");
    } else {
      add_communicator(handle, members, unseen_origin, "");
    }
  }
  used_ = look_up(handle);
  return used_ != nullptr;
}

void begin_communicators() {
  Members members;
  members.ask_library(adapter.comm_world);
  Use::world = describe(adapter.comm_world, members, world_origin, "MPI_COMM_WORLD");
}

void add_communicator(Handle handle, Members members, Number origin, const char* name) {
  forget_communicator(handle);
  Communicator* const made = make(describe(handle, members, origin, name));
  if (made == nullptr) return members.release();
  const Guard guard;
  table.insert(made);
}

void forget_communicator(Handle handle) {
  Communicator* gone;
  {
    const Guard guard;
    gone = table.remove(table.find(handle));
  }
  if (gone != nullptr) Use::release(gone);
}

}  // namespace lifeline::trace::mpi
