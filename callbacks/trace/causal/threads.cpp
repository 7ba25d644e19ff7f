#include "callbacks/trace/causal/threads.hpp"

#include <monitor/client.h>

#include <utility>

#include "callbacks/trace/causal/code_maps.hpp"
#include "callbacks/trace/causal/coz.hpp"
#include "callbacks/trace/causal/mapper.hpp"
#include "callbacks/trace/causal/samples.hpp"
#include "callbacks/trace/recorder/events.hpp"
#include "callbacks/trace/recorder/memory.hpp"
#include "callbacks/trace/recorder/settings.hpp"
#include "callbacks/trace/recorder/source.hpp"
#include "callbacks/trace/sources/blocking.hpp"
#include "libmonitor/sys/free_list.hpp"
#include "libmonitor/sys/signal_mask.hpp"

namespace lifeline::causal {
namespace {

constinit format::CausalBegin named;
constinit sys::FreeList<Thread> spare_threads;
constinit std::atomic<unsigned> lanes{0};

// The depth of the stack tells apart the callers of a helper such as std::mutex::lock.
[[gnu::always_inline]] inline uint64_t key_of(const void* site) {
  return reinterpret_cast<uint64_t>(site) +
         reinterpret_cast<uint64_t>(__builtin_frame_address(0)) * 0x10001;
}

auto running_clock(const Thread& thread) {
  return [&] { return sys::now() - thread.pauser.paused_ns(); };
}

void begin_stretch(Thread& thread, uint64_t key) {
  thread.stretches.learn_for(current.series.load(std::memory_order_relaxed));
  thread.stretch_percent = current.speedup_percent.load(std::memory_order_relaxed);
  claim(thread.stretches.begin(key, running_clock(thread)), thread.stretch_percent);
}

void end_stretch(Thread& thread) {
  claim(thread.stretches.end(running_clock(thread)), thread.stretch_percent);
}

// Whatever other threads see of this one next has to come in the order of virtual time.
void settle(Thread& thread, const trace::SyncCall& call = nullptr) {
  end_stretch(thread);
  poll_coz_counters();
  if (owes()) thread.pauser.pay();
  if (call.may_wake()) announce_waking();
}

void before_block(const trace::SyncCall& call) {
  Thread* const thread = own_thread;
  if (thread == nullptr) return;
  settle(*thread, call);
  thread->blocking_call = key_of(call.site);
}

void after_block(bool waited) {
  Thread* const thread = own_thread;
  if (thread == nullptr) return;
  if (waited) {
    inherit_from_waker();
    thread->pauser.forget_excess();
  }
  begin_stretch(*thread, thread->blocking_call);
}

void before_wake(const trace::SyncCall& call) {
  Thread* const thread = own_thread;
  if (thread == nullptr) return;
  settle(*thread, call);
  begin_stretch(*thread, key_of(call.site));
}

constexpr trace::BlockingHooks hooks{before_block, after_block, before_wake};

// A point divides stretches too: code that follows it must not seem to have come before.
void on_point(trace::Point what, format::RegionId label) {
  Point* const point = find_point(label, what);
  if (point == nullptr) return;
  Thread* const thread = own_thread;
  if (thread == nullptr || trace::inside_sync_call() ||
      thread->at_point.load(std::memory_order_relaxed)) {
    reach(*point, what, 1);
    return;
  }
  thread->at_point.store(true, std::memory_order_relaxed);
  std::atomic_signal_fence(std::memory_order_seq_cst);
  end_stretch(*thread);
  reach(*point, what, 1);
  begin_stretch(*thread, key_of(point) + static_cast<unsigned>(what));
  thread->at_point.store(false, std::memory_order_release);
}

void configure() {
  if (trace::setting(options::causal) == 0) return;
  named = {trace::keep(trace::setting_text(options::function)),
           trace::keep(trace::setting_text(options::line))};
  const bool locations_are_named = !named.functions.empty() || !named.lines.empty();
  configure_mapper(named.functions, named.lines);
  configure_code_maps(locations_are_named);
  configure_experiments();
  configure_samples(locations_are_named);
  trace::blocking_hooks = &hooks;
  trace::point_listener = on_point;
}

void begin_process(bool /*forked*/) {
  if (!is_causal_run()) return;
  own_thread = nullptr;
  own_level = levels.highest;
  announce_waking();
  allow_pauses(true);
  trace::emit(named);
  begin_experiments();
}

void end_process() {
  if (!is_causal_run()) return;
  allow_pauses(false);
  poll_coz_counters();
  end_experiments();
}

void before_thread_create() {
  if (own_thread == nullptr || trace::inside_sync_call()) return;
  const sys::SignalsBlocked blocked;
  settle(*own_thread);
}

void begin_thread() {
  if (!is_causal_run()) return;
  Thread* thread = spare_threads.pop();
  thread = thread != nullptr ? new (thread) Thread : trace::make<Thread>();
  if (thread == nullptr) return;
  thread->lane = lanes++;
  inherit_from_waker();
  std::atomic_signal_fence(std::memory_order_seq_cst);
  own_thread = thread;
}

void end_thread() {
  Thread* const thread = std::exchange(own_thread, nullptr);
  if (thread == nullptr) return;
  std::atomic_signal_fence(std::memory_order_seq_cst);
  const monitor_thread_end end = monitor_get_thread_end();
  const bool may_be_joined = end >= MONITOR_THREAD_RETURNED && end <= MONITOR_THREAD_CANCELLED;
  if (may_be_joined && !trace::inside_sync_call()) settle(*thread);
  // A signal may have stopped the thread amid a use of its state, and it goes on afterwards.
  if (may_be_joined) spare_threads.push(thread);
}

}  // namespace

bool is_causal_run() { return trace::blocking_hooks == &hooks; }

void reach(Point& point, trace::Point what, uint64_t count) {
  const Thread* const thread = own_thread;
  const unsigned lane = thread != nullptr ? thread->lane : 0;
  const int64_t level = thread != nullptr ? own_level : levels.highest.load();
  switch (what) {
    case trace::Point::progress:
      point.visit(lane, count);
      break;
    case trace::Point::latency_begin:
      point.open_requests(lane, count, sys::now() - level);
      return;
    case trace::Point::latency_end:
      point.close_requests(lane, count, sys::now() - level);
      break;
  }
  if (is_awaited(point)) [[unlikely]] {
    move_on(point, level);
  }
}

LIFELINE_SOURCE_HOOKS(causal, .configure = configure, .process_begin = begin_process,
                      .thread_begin = begin_thread, .thread_end = end_thread,
                      .process_end = end_process, .before_thread_create = before_thread_create);

}  // namespace lifeline::causal
