// What the OpenMP source keeps for each thread, whichever runtime tells it what happens.
#pragma once

#include "callbacks/trace/recorder/events.hpp"
#include "callbacks/trace/recorder/regions.hpp"
#include "callbacks/trace/recorder/source.hpp"
#include "callbacks/trace/sources/blocking.hpp"

namespace lifeline::trace::openmp {

struct Team;

// A thread's part in its innermost parallel region.
struct Share {
  bool running;  // Its end barrier has not begun.
  bool leading;  // This thread started the region.
  RegionId region;
  RegionId end_barrier;
  RegionId workshare;  // The open loop or sections construct.
  const void* site;
};

// Never unmapped, so a team may keep the address of a worker that has ended.
struct alignas(64) Thread {
  // When this worker's last region ended. The region's leader writes it.
  std::atomic<Ticks> region_end;
  char apart[120];  // Processors fetch cache lines in pairs.

  Share share;
  Ticks resting_since;  // When this worker ended its last share, or 0 while it has one.
  bool at_end_barrier;  // As far as its records go.
  Ticks blocked_since;
  Team* led;             // The innermost team that it leads.
  Team* outermost_team;  // Kept for the next region, as are those inside it.
  std::atomic<Thread*> next_free;

  const void* body_site;  // libgomp: the share or task that is running.

  // OMPT: what later callbacks do not repeat.
  const void* group_site;
  RegionId ordered_wait;
  RegionId spawner;  // The task that is running, or the taskloop whose chunks it makes.
};

[[gnu::visibility("hidden")]] inline constinit thread_local Thread* own_thread = nullptr;

// Whether the recorder or the blocking hooks want to hear of OpenMP.
bool wanted();

Thread* make_thread();

// Null unless `wanted()`.
inline Thread* current_thread() { return own_thread != nullptr ? own_thread : make_thread(); }

// Zeroed, or null.
void* allocate(size_t size);

// In this source, region 0 stands for one that is not recorded, as in a causal run.
inline RegionId region_at(RegionsByAddress& regions, const void* site) {
  return enabled(Source::openmp) ? regions.at(site) : 0;
}

inline RegionId region_of(NamedRegion& region) { return enabled(Source::openmp) ? region.id() : 0; }

inline void open(RegionId region) {
  if (region != 0) enter(region);
}

inline void close(RegionId region) {
  if (region != 0) leave(region);
}

}  // namespace lifeline::trace::openmp
