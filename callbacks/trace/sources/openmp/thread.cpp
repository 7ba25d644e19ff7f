#include "callbacks/trace/sources/openmp/thread.hpp"

#include <monitor/client.h>

#include "callbacks/trace/sources/openmp/team.hpp"
#include "libmonitor/sys/arena.hpp"
#include "libmonitor/sys/free_list.hpp"

namespace lifeline::trace::openmp {
namespace {

constinit sys::Arena arena;
constinit sys::FreeList<Thread> spare_threads;

void end_thread() {
  Thread* const thread = own_thread;
  if (thread == nullptr) return;
  if (thread->resting_since != 0) end_rest(*thread, now());

  // These two may have been interrupted while using it, and run on if an exec fails.
  const monitor_thread_end end = monitor_get_thread_end();
  if (end == MONITOR_THREAD_SHOT_DOWN || end == MONITOR_THREAD_ENDED_PROCESS) return;
  own_thread = nullptr;
  thread->share = {};
  thread->led = nullptr;
  spare_threads.push(thread);
}

LIFELINE_SOURCE_HOOKS(openmp, .thread_end = end_thread);

}  // namespace

bool wanted() { return ensure_started() && (enabled(Source::openmp) || blocking_hooks != nullptr); }

void* allocate(size_t size) { return arena.allocate(size); }

Thread* make_thread() {
  if (!wanted()) return nullptr;
  own_thread = spare_threads.pop();
  if (own_thread == nullptr) own_thread = static_cast<Thread*>(allocate(sizeof(Thread)));
  return own_thread;
}

}  // namespace lifeline::trace::openmp
