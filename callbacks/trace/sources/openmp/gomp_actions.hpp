// What libgomp's entry points mean. Each action takes the call, the real function and its
// arguments.
#pragma once

#include "callbacks/trace/sources/openmp/binding.hpp"
#include "callbacks/trace/sources/openmp/constructs.hpp"
#include "callbacks/trace/sources/openmp/team.hpp"

namespace lifeline::trace::openmp::gomp {

using Body = void (*)(void*);

struct Call {
  Thread& thread;
  const Binding& binding;
  const void* site;
};

// The code that stands for a call: the outlined body, if there is one. Its first line is that of
// the construct, and it is right even for a tail call. Sites are return addresses, hence the 1.
inline const void* site_of(const void*, Body body, auto...) {
  return reinterpret_cast<const char*>(body) + 1;
}
inline const void* site_of(const void* return_address, auto...) { return return_address; }

template <class Function>
class AtEnd {
 public:
  explicit AtEnd(Function function) : function_(function) {}
  ~AtEnd() { function_(); }

 private:
  Function function_;
};

// Runs a share or a task. `thread` may be null.
void run_body(Thread* thread, const Binding& binding, Body body, void* data);

// A call at the very end of a body is a jump, and would return to `run_body`. It gets the body's
// site.
Call call_at(Thread& thread, const Binding& binding, const void* site);

// The body that libgomp gets in place of the program's.
void run_share(void* plan);
void begin_share(Thread& thread, const Plan& plan);

Plan* plan_region(const Call& call, RegionsByAddress* workshares, Body body, void* data,
                  void* reductions = nullptr);

template <RegionsByAddress* workshares = nullptr>
void parallel(const Call& call, auto real, Body body, void* data, auto... rest) {
  Plan* const plan = plan_region(call, workshares, body, data);
  if (plan == nullptr) return real(body, data, rest...);
  real(run_share, plan, rest...);
  end_parallel(call.thread);
}

unsigned parallel_with_reductions(const Call& call, auto real, Body body, void* data,
                                  auto... rest) {
  Plan* const plan = plan_region(call, nullptr, body, data, *static_cast<void**>(data));
  if (plan == nullptr) return real(body, data, rest...);
  const AtEnd end([&] { end_parallel(call.thread); });
  return real(run_share, plan, rest...);
}

// Code from before GCC 4.9 runs the leader's share itself, between these two.
template <RegionsByAddress* workshares = nullptr>
void start_parallel(const Call& call, auto real, Body body, void* data, auto... rest) {
  Plan* const plan = plan_region(call, workshares, body, data);
  if (plan == nullptr) return real(body, data, rest...);
  real(run_share, plan, rest...);
  begin_share(call.thread, *plan);
}

void finish_parallel(const Call& call, auto real) {
  end_share(call.thread);
  real();
  end_parallel(call.thread);
}

template <RegionsByAddress* workshares>
auto workshare(const Call& call, auto real, auto... arguments) {
  begin_workshare(call.thread, region_at(*workshares, call.site));
  return real(arguments...);
}

template <RegionsByAddress* waits>
auto wait(const Call& call, auto real, auto... arguments) {
  const RegionId region = region_at(*waits, call.site);
  begin_wait(call.thread, region, call.site);
  const AtEnd end([&] { end_wait(call.thread, region); });
  return real(arguments...);
}

auto barrier(const Call& call, auto real, auto... arguments) {
  end_workshare(call.thread);
  return wait<&barriers>(call, real, arguments...);
}

void finish_workshare(const Call& call, auto real) {
  end_workshare(call.thread);
  real();
}

void wake(const Call& call, auto real) {
  const Waking waking(call.site);
  real();
}

void enter_critical(const Call& call, auto real, auto... name) {
  begin_acquiring(call.thread, call.site);
  real(name...);
  begin_critical(call.thread, (reinterpret_cast<uintptr_t>(name) + ... + 0), call.site);
}

void leave_critical(const Call&, auto real, auto... name) {
  end_critical();
  real(name...);
}

void set_lock(const Call& call, auto real, void* lock) {
  begin_acquiring(call.thread, call.site);
  real(lock);
  lock_acquired(call.thread, reinterpret_cast<uintptr_t>(lock), call.site);
}

int test_lock(const Call& call, auto real, void* lock) {
  const int result = real(lock);
  if (result != 0) lock_taken_at_once(reinterpret_cast<uintptr_t>(lock), call.site);
  return result;
}

void unset_lock(const Call& call, auto real, void* lock) {
  lock_released(reinterpret_cast<uintptr_t>(lock), call.site);
  real(lock);
}

}  // namespace lifeline::trace::openmp::gomp
