// LLVM's and Intel's runtimes look for a tool as they start, and then call it back.
#include "callbacks/trace/sources/openmp/ompt.hpp"

#include <monitor/client.h>

#include "callbacks/trace/format/job.hpp"
#include "callbacks/trace/sources/openmp/constructs.hpp"
#include "callbacks/trace/sources/openmp/loaded_code.hpp"
#include "callbacks/trace/sources/openmp/team.hpp"
#include "callbacks/trace/sources/pthread/waits.hpp"

namespace lifeline::trace::openmp::ompt {
namespace {

void on_parallel_begin(Task*, const void*, Plan** plan, unsigned, int, const void* site) {
  Thread* const thread = current_thread();
  *plan = thread != nullptr ? begin_parallel(*thread, site) : nullptr;
}

void on_parallel_end(Plan**, Task*, int, const void*) {
  if (Thread* const thread = current_thread()) end_parallel(*thread);
}

// The end of a worker's implicit task is reported when its next one begins, so it is of no use.
void on_implicit_task(Endpoint endpoint, Plan** plan, Task* task, unsigned size, unsigned number,
                      int) {
  if (endpoint != Endpoint::begin) return;
  *task = {};
  if (plan == nullptr || *plan == nullptr) return;
  if (Thread* const thread = current_thread()) {
    thread->spawner = 0;
    number == 0 ? begin_leader_share(*thread, size) : begin_worker_share(*thread, **plan, number);
  }
}

void on_work(Work kind, Endpoint endpoint, Plan**, Task* task, uint64_t, const void* site) {
  if (kind == Work::taskloop) return on_taskloop(endpoint, *task, site);
  const bool loop =
      kind == Work::loop || (kind >= Work::first_schedule && kind <= Work::last_schedule);
  Thread* const thread = current_thread();
  if (thread == nullptr || (!loop && kind != Work::sections)) return;
  if (endpoint == Endpoint::end) return end_workshare(*thread);
  begin_workshare(*thread, region_at(loop ? loops : sections, site_in_program(*thread, site)));
}

bool is_lock(Mutex kind) { return kind <= Mutex::test_nest_lock; }

void on_acquire(Mutex kind, unsigned, unsigned, uint64_t, const void* site) {
  Thread* const thread = current_thread();
  if (thread == nullptr || kind == Mutex::atomic) return;
  if (kind == Mutex::ordered) {
    thread->ordered_wait = region_at(ordered_waits, site_in_program(*thread, site));
    return begin_wait(*thread, thread->ordered_wait, site);
  }
  begin_acquiring(*thread, site);
  // Nothing follows an omp_test_lock that fails, and libomp reports it as it does omp_set_lock.
  if (is_lock(kind)) end_sync_call();
}

void on_acquired(Mutex kind, uint64_t object, const void* site) {
  const Thread* const thread = current_thread();
  if (thread == nullptr) return;
  if (kind == Mutex::ordered) end_wait(*thread, thread->ordered_wait);
  if (kind == Mutex::critical) begin_critical(*thread, object, site_in_program(*thread, site));
  if (is_lock(kind)) {
    resume_sync_call();
    lock_acquired(*thread, object, site);
  }
}

void on_released(Mutex kind, uint64_t object, const void* site) {
  if (kind == Mutex::ordered) announce_wake(site);
  if (kind == Mutex::critical) end_critical();
  if (is_lock(kind)) lock_released(object, site);
}

// The owner of a nestable lock sets it again, or unsets it and still owns it.
void on_nest_lock(Endpoint endpoint, uint64_t object, const void* site) {
  (endpoint == Endpoint::begin ? on_acquired : on_released)(Mutex::nest_lock, object, site);
}

// In a static link the runtime's code cannot be told from the program's.
void ignore_pthread_calls_from(const void* code) {
  const LoadedCode runtime(code);
  if (runtime.holds(&pthread::ignored_code_begin)) return;
  pthread::ignored_code_begin = runtime.begin();
  pthread::ignored_code_size = runtime.size();
}

int initialize(Lookup lookup, int, void*) {
  const auto set_callback = reinterpret_cast<SetCallback>(lookup("ompt_set_callback"));
  const auto on = [&](Event event, auto* callback) {
    set_callback(event, reinterpret_cast<void (*)()>(callback));
  };
  on(Event::parallel_begin, on_parallel_begin);
  on(Event::parallel_end, on_parallel_end);
  on(Event::implicit_task, on_implicit_task);
  on(Event::work, on_work);
  on(Event::task_create, on_task_create);
  on(Event::task_schedule, on_task_schedule);
  on(Event::sync_region, on_sync_region);
  on(Event::sync_region_wait, on_wait);
  on(Event::mutex_acquire, on_acquire);
  on(Event::mutex_acquired, on_acquired);
  on(Event::mutex_released, on_released);
  on(Event::nest_lock, on_nest_lock);
  return 1;
}

constinit Tool tool{initialize, [](void*) {}, 0};

}  // namespace

// A runtime takes one tool, and the program's own comes first. Weak, in case that is linked in.
extern "C" [[gnu::visibility("default"), gnu::weak]] Tool* ompt_start_tool(unsigned version,
                                                                           const char* runtime) {
  Tool* other = nullptr;
  if (void* const next = monitor_next_function(&tool, "ompt_start_tool", nullptr)) {
    other = reinterpret_cast<decltype(&ompt_start_tool)>(next)(version, runtime);
  }
  if (!wanted()) return other;
  if (other == nullptr && format::environment_value("OMP_TOOL_LIBRARIES").empty()) {
    ignore_pthread_calls_from(__builtin_return_address(0));
    return &tool;
  }
  note("OpenMP is not recorded: the runtime takes one tool, and the program has its own");
  return other;
}

}  // namespace lifeline::trace::openmp::ompt
