#include "callbacks/trace/sources/mpi/members.hpp"

#include <algorithm>
#include <numeric>

#include "callbacks/trace/recorder/events.hpp"
#include "callbacks/trace/sources/mpi/library.hpp"
#include "callbacks/trace/sources/mpi/pool.hpp"

namespace lifeline::trace::mpi {
namespace {

// Frees the group.
void translate(Handle group, int size, const int* ranks, int* world_ranks) {
  Handle world = 0;
  pmpi::Comm_group(adapter.comm_world, &world);
  pmpi::Group_translate_ranks(group, size, ranks, world, world_ranks);
  pmpi::Group_free(&world);
  pmpi::Group_free(&group);
}

}  // namespace

bool Members::ask_library(Handle comm) {
  int inter = 0;
  pmpi::Comm_rank(comm, &rank);
  pmpi::Comm_size(comm, &local_size);
  pmpi::Comm_test_inter(comm, &inter);
  if (inter != 0) pmpi::Comm_remote_size(comm, &remote_size);
  if (comm == adapter.comm_world) return true;

  const Scratch scratch(size() * sizeof(int));
  int* const ranks = scratch.as<int>();
  if (ranks == nullptr) return false;
  world_ranks = static_cast<int*>(take_block(size() * sizeof(int)));
  if (world_ranks == nullptr) return false;
  std::iota(ranks, ranks + size(), 0);

  Handle group = 0;
  pmpi::Comm_group(comm, &group);
  translate(group, local_size, ranks, world_ranks);
  if (is_inter()) {
    pmpi::Comm_remote_group(comm, &group);
    translate(group, remote_size, ranks, world_ranks + local_size);
  }
  if (std::equal(ranks, ranks + size(), world_ranks)) release();
  return true;
}

bool Members::clone(const Members& other) {
  *this = other;
  if (other.world_ranks == nullptr) return true;
  world_ranks = static_cast<int*>(take_block(size() * sizeof(int)));
  if (world_ranks != nullptr) std::copy_n(other.world_ranks, size(), world_ranks);
  return world_ranks != nullptr;
}

void Members::release() {
  give_back(world_ranks, size() * sizeof(int));
  world_ranks = nullptr;
}

Number Members::hash_of(int first, int count) const {
  Number hash = 0;
  for (int i = first; i < first + count; ++i) hash = mix(hash, at(i));
  return hash;
}

// Each side of an intercommunicator calls the other one remote, and a sum does not mind.
Number Members::hash() const { return hash_of(0, local_size) + hash_of(local_size, remote_size); }

void Members::define(Number id, Number key, const char* name) const {
  if (world_ranks == nullptr) {
    emit(format::Communicator{id, key, Number(size()), {}, name});
    return;
  }

  const Scratch scratch(size() * sizeof(Number));
  auto* const listed = scratch.as<Number>();
  if (listed == nullptr) return;
  const int first = is_inter() && at(local_size) < at(0) ? local_size : 0;
  size_t count = 0;
  for (int i = 0; i < size(); ++i) {
    if (const int member = at((first + i) % size()); member >= 0) listed[count++] = member;
  }
  emit(format::Communicator{id, key, count, {listed, count}, name});
  for (size_t done = format::max_list_size; done < count; done += format::max_list_size) {
    emit(format::MoreMembers{id, {listed + done, count - done}});
  }
}

}  // namespace lifeline::trace::mpi
