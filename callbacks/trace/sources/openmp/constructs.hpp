// What happens inside a share, in terms that both runtimes are translated to.
#pragma once

#include "callbacks/trace/sources/openmp/thread.hpp"

namespace lifeline::trace::openmp {

#pragma GCC visibility push(hidden)
inline constinit RegionsByAddress loops{RegionKind::openmp_work, "omp loop"};
inline constinit RegionsByAddress sections{RegionKind::openmp_work, "omp sections"};
inline constinit RegionsByAddress tasks{RegionKind::openmp_work, "omp task"};
inline constinit RegionsByAddress taskloops{RegionKind::openmp_work, "omp taskloop"};
inline constinit RegionsByAddress barriers{RegionKind::openmp_wait, "omp barrier"};
inline constinit RegionsByAddress taskwaits{RegionKind::openmp_wait, "omp taskwait"};
inline constinit RegionsByAddress taskgroups{RegionKind::openmp_wait, "omp taskgroup wait"};
inline constinit RegionsByAddress ordered_waits{RegionKind::openmp_wait, "omp ordered wait"};
#pragma GCC visibility pop

// Tell the blocking hooks. A thread that runs a task is unblocked, so these never nest.
void block_slowly(Thread& thread, const void* site);
void unblock_slowly(const Thread& thread);

inline void block(Thread& thread, const void* site = nullptr) {
  if (blocking_hooks != nullptr) block_slowly(thread, site);
}

inline void unblock(const Thread& thread) {
  if (inside_sync_call()) unblock_slowly(thread);
}

// Does nothing if none is open. A cancelled loop is ended by whatever comes after it.
void end_workshare(Thread& thread);
void begin_workshare(Thread& thread, RegionId region);

void begin_wait(Thread& thread, RegionId region, const void* site);
void end_wait(const Thread& thread, RegionId region);

// Returns what `end_task` needs: whether the task runs inside a wait.
bool begin_task(const Thread& thread, RegionId region);
void end_task(Thread& thread, RegionId region, bool inside_wait);

// Entering a critical section or setting a lock. `object` is 0 for libgomp's unnamed section.
void begin_acquiring(Thread& thread, const void* site);
void begin_critical(const Thread& thread, format::Address object, const void* site);
void end_critical();
void lock_acquired(const Thread& thread, format::Address lock, const void* site);
void lock_taken_at_once(format::Address lock, const void* site);
void lock_released(format::Address lock, const void* site);

}  // namespace lifeline::trace::openmp
