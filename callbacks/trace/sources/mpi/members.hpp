#pragma once

#include "callbacks/trace/format/records/mpi.hpp"
#include "callbacks/trace/sources/mpi/adapter.hpp"

namespace lifeline::trace::mpi {

using format::Number;

// Scatters two numbers into one, alike in every process.
constexpr Number mix(Number first, Number second) {
  Number bits = (first ^ first >> 31) * 0xbf58476d1ce4e5b9 + second + 1;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

// The processes of a communicator. A copy shares `world_ranks`: see `clone` and `release`.
struct Members {
  // These return false when the address space is exhausted.
  bool ask_library(Handle comm);
  bool clone(const Members& other);
  void release();

  bool is_inter() const { return remote_size != 0; }

  // How many ranks a message or a root can name.
  int peer_count() const { return is_inter() ? remote_size : local_size; }

  // Negative for no process, or for one of another job.
  int world_rank_of_peer(int peer) const {
    if (peer < 0 || peer >= peer_count()) return -1;
    return at(is_inter() ? local_size + peer : peer);
  }
  int own_world_rank() const { return at(rank); }

  // The same in every member.
  Number hash() const;

  // Writes the Communicator record.
  void define(Number id, Number key, const char* name) const;

  int rank = 0;
  int local_size = 0;
  int remote_size = 0;
  int* world_ranks = nullptr;  // The local group, then the remote one. Null for 0, 1, 2...

 private:
  int at(int index) const { return world_ranks != nullptr ? world_ranks[index] : index; }
  int size() const { return local_size + remote_size; }
  Number hash_of(int first, int count) const;
};

}  // namespace lifeline::trace::mpi
