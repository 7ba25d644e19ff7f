#include "callbacks/trace/sources/openmp/gomp_actions.hpp"

#include <utility>

namespace lifeline::trace::openmp::gomp {

Plan* plan_region(const Call& call, RegionsByAddress* workshares, Body body, void* data,
                  void* reductions) {
  const RegionId workshare = workshares != nullptr ? region_at(*workshares, call.site) : 0;
  return begin_parallel(call.thread, call.site, {reductions, body, data, &call.binding, workshare});
}

void begin_share(Thread& thread, const Plan& plan) {
  const Binding& binding = *plan.job.binding;
  if (thread.led == plan.team) {
    begin_leader_share(thread, binding.team_size());
  } else {
    begin_worker_share(thread, plan, binding.thread_number());
  }
  if (plan.job.workshare != 0) begin_workshare(thread, plan.job.workshare);
}

[[gnu::section("lifeline_body"), gnu::noinline]] void run_body(Thread* thread,
                                                               const Binding& binding, Body body,
                                                               void* data) {
  continue_with(binding);
  if (thread == nullptr) return body(data);
  const void* const outer = std::exchange(thread->body_site, site_of(nullptr, body));
  body(data);
  thread->body_site = outer;
}

extern "C" [[gnu::visibility("hidden")]] const char __start_lifeline_body[], __stop_lifeline_body[];

Call call_at(Thread& thread, const Binding& binding, const void* site) {
  const bool jumped = site >= __start_lifeline_body && site < __stop_lifeline_body;
  return {thread, binding, jumped ? thread.body_site : site};
}

void run_share(void* data) {
  const Plan& plan = *static_cast<const Plan*>(data);
  Thread* const thread = current_thread();
  if (thread != nullptr) begin_share(*thread, plan);
  run_body(thread, *plan.job.binding, plan.job.body, plan.job.data);
  if (thread != nullptr) end_share(*thread);
}

}  // namespace lifeline::trace::openmp::gomp
