#include "callbacks/trace/sources/openmp/constructs.hpp"

#include <utility>

#include "callbacks/trace/sources/pthread/waits.hpp"

namespace lifeline::trace::openmp {
namespace {

constinit NamedRegion critical{RegionKind::openmp_work, "omp critical"};
constinit pthread::Function critical_wait{RegionKind::lock_wait, "omp critical wait"};
constinit pthread::Function set_lock{RegionKind::lock_wait, "omp lock"};
constinit pthread::Function unset_lock{RegionKind::lock_wait, "omp unlock"};

// Neither runtime says whether a call had to wait. One that did not is over well within this time.
constexpr uint64_t shortest_wait_ns = 500;
constinit std::atomic<Ticks> shortest_wait{0};

bool waited(const Thread& thread, Ticks until) {
  Ticks shortest = shortest_wait.load(std::memory_order_relaxed);
  if (shortest == 0) shortest_wait = shortest = ticks_in(shortest_wait_ns);
  return until > thread.blocked_since + shortest;
}

// True if it recorded a wait.
bool end_acquiring(const Thread& thread, pthread::Call call, format::Address object) {
  const Ticks time = now();
  const bool recorded = enabled(Source::openmp) && waited(thread, time);
  if (recorded) pthread::record_past_wait(call, object, thread.blocked_since, time);
  unblock(thread);
  return recorded;
}

bool recording_operations() { return pthread::all_operations && enabled(Source::openmp); }

}  // namespace

void block_slowly(Thread& thread, const void* site) {
  begin_blocking(site);
  thread.blocked_since = now();
}

void unblock_slowly(const Thread& thread) { end_blocking(waited(thread, now())); }

void end_workshare(Thread& thread) { close(std::exchange(thread.share.workshare, 0)); }

void begin_workshare(Thread& thread, RegionId region) {
  end_workshare(thread);
  thread.share.workshare = region;
  open(region);
}

void begin_wait(Thread& thread, RegionId region, const void* site) {
  block(thread, site);
  open(region);
}

void end_wait(const Thread& thread, RegionId region) {
  close(region);
  unblock(thread);
}

bool begin_task(const Thread& thread, RegionId region) {
  const bool inside_wait = inside_sync_call();
  unblock(thread);
  open(region);
  return inside_wait;
}

void end_task(Thread& thread, RegionId region, bool inside_wait) {
  close(region);
  inside_wait ? block(thread) : announce_wake();
}

void begin_acquiring(Thread& thread, const void* site) { block_slowly(thread, site); }

void begin_critical(const Thread& thread, format::Address object, const void* site) {
  end_acquiring(thread, {critical_wait, site}, object);
  open(region_of(critical));
}

void end_critical() {
  close(region_of(critical));
  announce_wake();
}

void lock_acquired(const Thread& thread, format::Address lock, const void* site) {
  if (!end_acquiring(thread, {set_lock, site}, lock)) lock_taken_at_once(lock, site);
}

void lock_taken_at_once(format::Address lock, const void* site) {
  if (recording_operations()) pthread::record_operation({set_lock, site}, lock, now());
}

void lock_released(format::Address lock, const void* site) {
  if (recording_operations()) pthread::record_operation({unset_lock, site}, lock, now());
  announce_wake(site);
}

}  // namespace lifeline::trace::openmp
