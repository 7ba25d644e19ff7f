#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>

#include "callbacks/trace/format/records/regions.hpp"

namespace lifeline::reader {

using format::RegionKind;
using RegionIndex = uint32_t;  // into Run::regions

// What a thread is doing. At each moment it does one of these.
enum class Activity : uint8_t {
  useful,
  mpi,
  mpi_setup,        // MPI_Init and MPI_Finalize
  openmp_wait,      // at a barrier, or for tasks
  openmp_idle,      // a worker between parallel regions
  openmp_overhead,  // starting or ending a team
  lock_wait,
  barrier_wait,  // at a pthread barrier
  other_wait,    // for a condition variable, a semaphore or a thread
};
inline constexpr size_t activity_count = static_cast<size_t>(Activity::other_wait) + 1;

// A timed thing or a label, the same in all processes of a run.
struct Region {
  std::string name;  // any bytes; has the place in it if that tells regions of one kind apart
  RegionKind kind = RegionKind::annotation;
  std::string file;  // where it is in the source, if known
  int line = 0;

  bool operator<(const Region& other) const {
    return std::tie(name, kind, file, line) <
           std::tie(other.name, other.kind, other.file, other.line);
  }

  Activity activity() const;
};

std::string_view name_of(RegionKind kind);

// A wait inside a wait belongs to the outer one, such as a lock that MPI takes. But the OpenMP
// runtime calls back into the program, also at a barrier.
constexpr Activity nested_activity(Activity outer, RegionKind kind, Activity own) {
  if (outer == Activity::useful) return own;
  const bool in_openmp = outer >= Activity::openmp_wait && outer <= Activity::openmp_overhead;
  const bool is_openmp = kind >= RegionKind::openmp_parallel && kind <= RegionKind::openmp_wait;
  return in_openmp && is_openmp ? own : outer;
}

}  // namespace lifeline::reader
