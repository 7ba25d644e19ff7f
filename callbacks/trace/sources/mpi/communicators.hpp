// The live communicators and windows, by handle.
#pragma once

#include <atomic>
#include <utility>

#include "callbacks/trace/sources/mpi/members.hpp"

namespace lifeline::trace::mpi {

struct Communicator {
  Communicator* next;
  Handle handle;
  Number id;
  Number key;
  Members members;
  // MPI has every member make these calls in one order, from one thread at a time.
  Number children = 0;
  Number collectives = 0;
  unsigned users = 1;  // The table, and each Use. Under the Guard.
};

// Keeps a communicator's description alive: a request may outlast MPI_Comm_free.
class Use {
 public:
  Use() = default;
  // Empty if the handle is not known. Safe with any handle, so it may precede the call.
  explicit Use(Handle handle) : used_(handle == world.handle ? &world : look_up(handle)) {}
  Use(Use&& other) noexcept : used_(std::exchange(other.used_, nullptr)) {}
  Use& operator=(Use&&) = delete;
  ~Use() {
    if (used_ != nullptr && used_ != &world) release(used_);
  }

  // For a valid communicator that was made where we could not see it, as by MPI_Comm_get_parent.
  // False when the address space is exhausted.
  bool find_or_adopt(Handle handle) { return used_ != nullptr || adopt(handle); }

  explicit operator bool() const { return used_ != nullptr; }
  Communicator& operator*() const { return *used_; }
  Communicator* operator->() const { return used_; }

 private:
  friend void begin_communicators();
  friend void forget_communicator(Handle handle);

  static Communicator* look_up(Handle handle);
  static void release(Communicator* communicator);
  bool adopt(Handle handle);

  static Communicator world;
  Communicator* used_ = nullptr;
};

void begin_communicators();

// Takes over `members`. Every member must pass the same `origin`, which tells this communicator
// from all others that have the same members.
void add_communicator(Handle handle, Members members, Number origin, const char* name);

void forget_communicator(Handle handle);

}  // namespace lifeline::trace::mpi
