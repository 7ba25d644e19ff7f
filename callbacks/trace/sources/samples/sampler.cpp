#include "callbacks/trace/sources/samples/sampler.hpp"

#include <monitor/client.h>

#include <algorithm>
#include <new>
#include <utility>

#include "callbacks/trace/recorder/events.hpp"
#include "callbacks/trace/recorder/modules.hpp"
#include "callbacks/trace/recorder/settings.hpp"
#include "callbacks/trace/recorder/source.hpp"
#include "callbacks/trace/sources/blocking.hpp"
#include "callbacks/trace/sources/openmp/team.hpp"
#include "callbacks/trace/sources/samples/stack_writer.hpp"
#include "callbacks/trace/sources/samples/thread_clock.hpp"
#include "callbacks/trace/sources/samples/unwind/unwinder.hpp"
#include "libmonitor/sys/arena.hpp"
#include "libmonitor/sys/clock.hpp"
#include "libmonitor/sys/signal_mask.hpp"
#include "libmonitor/sys/stack_pool.hpp"

namespace lifeline::trace {
namespace {

struct alignas(64) SampledThread {
  std::atomic<SampledThread*> next_free;
  ThreadClock clock;
  Ticks resting_until;
  uint64_t weights_ns;
  StackWriter writer;
};

constinit uint64_t period_ns = 0;  // 0 in a run without samples.
constinit Ticks least_rest = 0;
constinit bool try_perf = true;
constinit bool is_fork_child = false;
constinit SampleConsumer diverted_to = nullptr;
constinit unwind::Unwinder* unwinder = nullptr;  // Null until the handler is in place.

constinit sys::Arena arena;
constinit sys::FreeList<SampledThread> spare_threads;
constinit sys::StackPool stacks;
constinit thread_local SampledThread* sampled_thread = nullptr;

void take_sample(SampledThread& thread, uint64_t weight_ns, const ucontext_t& context) {
  // Where a deep stack takes a whole period to walk, the program would otherwise stand still.
  const Ticks time = now();
  if (weight_ns <= period_ns && time < thread.resting_until) return;
  thread.weights_ns += weight_ns;
  if (diverted_to != nullptr ? inside_sync_call() : !recording_at(time)) return;
  Frames room;
  const CallStack stack = unwinder->walk(context, room);
  if (diverted_to != nullptr) {
    diverted_to(weight_ns, stack);
  } else {
    openmp::catch_up();
    thread.writer.write_sample(time, weight_ns, stack, unwinder->generation());
  }
  if (const Ticks end = now(); end - time > least_rest) thread.resting_until = end + least_rest;
}

int on_signal(int /*number*/, siginfo_t* signal, void* context) {
  if (!ThreadClock::sent(*signal)) return 1;
  SampledThread* const thread = sampled_thread;
  const uint64_t weight_ns = thread != nullptr ? thread->clock.weigh(*signal) : 0;
  if (weight_ns != 0) take_sample(*thread, weight_ns, *static_cast<ucontext_t*>(context));
  return 0;
}

void configure() {
  try_perf = setting(options::sample_clock) == 0;
  const uint64_t rate = setting(options::sample);
  if (rate != 0 && diverted_to == nullptr) period_ns = sys::nanoseconds_per_second / rate;
}

void begin_process(bool forked) {
  is_fork_child = forked;
  sampled_thread = nullptr;
  if (period_ns == 0) return;
  least_rest = ticks_in(period_ns / 4);
  if (unwinder == nullptr) {
    unwinder = static_cast<unwind::Unwinder*>(arena.allocate(sizeof *unwinder));
    monitor_sigaction(ThreadClock::choose_signal(), on_signal, 0, nullptr);
  }
}

SampledThread* new_thread() {
  if (SampledThread* const spare = spare_threads.pop()) return spare;
  void* const memory = arena.allocate(sizeof(SampledThread));
  return memory != nullptr ? new (memory) SampledThread : nullptr;
}

void begin_thread() {
  if (period_ns == 0) return;
  const sys::SignalsBlocked blocked;
  SampledThread* const thread = unwinder != nullptr ? new_thread() : nullptr;
  if (thread != nullptr) {
    thread->resting_until = 0;
    thread->weights_ns = 0;
    thread->writer.forget();
  }
  sampled_thread = thread;
  if (thread == nullptr || !thread->clock.start(period_ns, try_perf)) {
    static constinit std::atomic<bool> told{false};
    if (!told.exchange(true)) {
      warn("some threads are not sampled: there is no memory or timer left (ulimit -v, -i)");
    }
  }
  if (diverted_to == nullptr && monitor_get_thread_num() == 0) {
    emit(format::Sampling{period_ns, thread != nullptr && thread->clock.uses_perf()});
  }
}

void end_thread() {
  if (sampled_thread == nullptr) return;
  const sys::SignalsBlocked blocked;
  SampledThread* const thread = std::exchange(sampled_thread, nullptr);
  if (thread == nullptr) return;
  const uint64_t cpu_ns = thread->clock.stop();
  if (diverted_to == nullptr) emit(format::SampledTime{cpu_ns / 1000, thread->weights_ns / 1000});
  spare_threads.push(thread);
}

void record_creator(StackWriter& writer, const ucontext_t& context) {
  Frames room;
  CallStack stack = unwinder->walk(context, room);
  monitor_thread_info creation{};
  monitor_get_new_thread_info(&creation);
  const auto site = reinterpret_cast<uint64_t>(creation.mti_create_return_addr) - 1;
  const auto first = std::find(stack.frames.begin(), stack.frames.end(), site);
  if (first != stack.frames.end()) stack.frames = {first, stack.frames.end()};
  writer.write_creation(stack, unwinder->generation());
}

void before_thread_create() {
  if (sampled_thread == nullptr || diverted_to != nullptr) return;
  const sys::SignalsBlocked blocked;
  stacks.run([] {
    ucontext_t context;
    getcontext(&context);
    if (sampled_thread != nullptr) record_creator(sampled_thread->writer, context);
  });
}

// libc loads some libraries itself, unseen. Finding them takes the loader's lock, which a signal or
// a fork may have left held.
void end_process() {
  monitor_exit_info exit{};
  monitor_get_exit_info(&exit);
  if (period_ns != 0 && exit.how == MONITOR_EXIT_NORMAL && !is_fork_child) refresh_modules();
}

void forget_code() {
  if (unwinder != nullptr) unwinder->forget_code();
}

}  // namespace

void divert_samples(uint64_t period, SampleConsumer consumer) {
  period_ns = period;
  diverted_to = consumer;
}

LIFELINE_SOURCE_HOOKS(samples, .configure = configure, .process_begin = begin_process,
                      .thread_begin = begin_thread, .thread_end = end_thread,
                      .process_end = end_process, .before_thread_create = before_thread_create,
                      .modules_changed = forget_code);

}  // namespace lifeline::trace
