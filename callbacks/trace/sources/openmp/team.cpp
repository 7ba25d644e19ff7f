#include "callbacks/trace/sources/openmp/team.hpp"

#include <utility>

#include "callbacks/trace/sources/openmp/constructs.hpp"

namespace lifeline::trace::openmp {
namespace {

constinit RegionsByAddress parallels{RegionKind::openmp_parallel, "omp parallel"};
constinit RegionsByAddress shares{RegionKind::openmp_work, "omp share"};
constinit RegionsByAddress end_barriers{RegionKind::openmp_wait, "omp end barrier"};
constinit NamedRegion idle{RegionKind::openmp_idle, "omp idle"};

// These save a reading of the clock, unless counters have to be read.
void open_at(RegionId region, Ticks time) {
  if (region != 0) counting_regions ? enter(region) : enter_at(region, time);
}

void close_at(RegionId region, Ticks time) {
  if (region != 0) counting_regions ? leave(region) : leave_at(region, time);
}

void begin_idle(Ticks time) {
  if (const RegionId region = region_of(idle)) enter_at(region, time);
}

void end_idle(Ticks time) {
  if (const RegionId region = region_of(idle)) leave_at(region, time);
}

void leave_end_barrier(Thread& worker, Ticks time) {
  if (!swap_if(worker.at_end_barrier, true, false)) return;
  if (worker.share.end_barrier != 0) leave_at(worker.share.end_barrier, time);
  begin_idle(time);
}

// A store would take the cache line from the workers even if it changed nothing.
Plan& settle(Team& team, const Plan& plan) {
  const uintptr_t hash = reinterpret_cast<uintptr_t>(plan.site) * 0x9e3779b97f4a7c15;
  Plan& place = team.plans[hash >> (64 - Team::plan_bits)];
  if (place != plan) place = plan;
  return place;
}

void take_seat(Seats* seats, unsigned index, Thread& worker) {
  for (; index >= Seats::count; index -= Seats::count) {
    if (seats->more == nullptr) {
      Seats* none = nullptr;
      seats->more.compare_exchange_strong(none, static_cast<Seats*>(allocate(sizeof(Seats))));
    }
    seats = seats->more;
    if (seats == nullptr) return;
  }
  std::atomic<Thread*>& seat = seats->workers[index];
  if (seat.load(std::memory_order_relaxed) != &worker) seat = &worker;
}

void tell_workers(const Team& team, Ticks end) {
  unsigned left = team.size - 1;
  for (const Seats* seats = &team.seats; seats != nullptr && left != 0; seats = seats->more) {
    for (unsigned i = 0; i < Seats::count && left != 0; ++i, --left) {
      Thread* const worker = seats->workers[i];
      if (worker != nullptr) worker->region_end.store(end, std::memory_order_relaxed);
    }
  }
}

void begin_share(Thread& thread, const Plan& plan, bool leading, Ticks time) {
  thread.share = {true, leading, plan.share, plan.end_barrier, 0, plan.site};
  open_at(plan.share, time);
}

}  // namespace

Plan* begin_parallel(Thread& leader, const void* site, const Job& job) {
  Team*& kept = leader.led != nullptr ? leader.led->inner : leader.outermost_team;
  if (kept == nullptr) kept = static_cast<Team*>(allocate(sizeof(Team)));
  if (kept == nullptr) return nullptr;
  Team& team = *kept;
  Plan& plan =
      settle(team, {job, &team, site, region_at(shares, site), region_at(end_barriers, site)});
  team.plan = &plan;
  team.parallel = region_at(parallels, site);
  team.size = 1;
  team.outer_share = std::exchange(leader.share, {});
  team.outer = std::exchange(leader.led, &team);

  announce_wake(site);
  team.begin = now();
  open_at(team.parallel, team.begin);
  return &plan;
}

void end_parallel(Thread& leader) {
  const Team* const team = leader.led;
  if (team == nullptr) return;
  end_share(leader);
  const Ticks end = now();
  tell_workers(*team, end);
  if (leader.share.end_barrier != 0) leave_at(leader.share.end_barrier, end);
  unblock(leader);
  close_at(team->parallel, end);
  leader.share = team->outer_share;
  leader.led = team->outer;
}

void begin_leader_share(Thread& leader, unsigned team_size) {
  if (leader.led == nullptr) return;
  leader.led->size = team_size;
  begin_share(leader, *leader.led->plan, true, now());
}

void begin_worker_share(Thread& worker, const Plan& plan, unsigned number) {
  __builtin_prefetch(&worker.region_end);
  take_seat(&plan.team->seats, number - 1, worker);
  if (inside_sync_call()) end_blocking(true);
  const Ticks time = now();
  if (worker.resting_since != 0) {
    end_rest(worker, time);
  } else {
    begin_idle(plan.team->begin);
    end_idle(time);
  }
  begin_share(worker, plan, false, time);
}

void end_share(Thread& thread) {
  if (!thread.share.running) return;
  end_workshare(thread);
  thread.share.running = false;
  const Ticks time = now();
  close_at(thread.share.region, time);
  if (thread.share.end_barrier != 0) enter_at(thread.share.end_barrier, time);
  if (!thread.share.leading) {
    thread.at_end_barrier = true;
    std::atomic_signal_fence(std::memory_order_release);
    thread.resting_since = time;
  }
  block(thread, thread.share.site);
}

void end_rest(Thread& worker, Ticks time) {
  const Ticks end = worker.region_end.load(std::memory_order_relaxed);
  // A worker of a nested team can end, or join another team, before its leader has told it.
  leave_end_barrier(worker, end >= worker.resting_since && end < time ? end : time);
  worker.resting_since = 0;
  end_idle(time);
}

void catch_up() {
  Thread* const worker = own_thread;
  if (worker == nullptr || worker->resting_since == 0) return;
  const Ticks end = worker->region_end.load(std::memory_order_relaxed);
  if (end >= worker->resting_since) leave_end_barrier(*worker, end);
}

}  // namespace lifeline::trace::openmp
