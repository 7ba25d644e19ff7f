#include "callbacks/trace/sources/openmp/gomp_actions.hpp"

#include <utility>

namespace lifeline::trace::openmp::gomp {

Team* begin_team(const Call& call, RegionsByAddress* workshares, Body body, void* data,
                 void* reductions) {
  const RegionId workshare = workshares != nullptr ? region_at(*workshares, call.site) : 0;
  return begin_parallel(call.thread, call.site, {reductions, body, data, &call.binding, workshare});
}

void begin_share(Thread& thread, Team& team) {
  const Binding& binding = *team.job.binding;
  if (thread.led == &team) {
    begin_leader_share(thread, binding.team_size());
  } else {
    begin_worker_share(thread, team, binding.thread_number());
  }
  if (team.job.workshare != 0) begin_workshare(thread, team.job.workshare);
}

[[gnu::section("lifeline_body"), gnu::noinline]] void run_body(Thread* thread, const Binding& binding, Body body, void* data) {
  continue_with(binding);
  if (thread == nullptr) return body(data);
  const void* const outer = std::exchange(thread->body_site, site_of(nullptr, body));
  body(data);
  thread->body_site = outer;
}

void run_share(void* data) {
  Team& team = *static_cast<Team*>(data);
  Thread* const thread = current_thread();
  if (thread != nullptr) {
    // A worker's own miss on this line overlaps with that on the team's.
    __builtin_prefetch(&thread->region_end);
    begin_share(*thread, team);
  }
  run_body(thread, *team.job.binding, team.job.body, team.job.data);
  if (thread != nullptr) end_share(*thread);
}

}  // namespace lifeline::trace::openmp::gomp
