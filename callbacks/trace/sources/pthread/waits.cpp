#include "callbacks/trace/sources/pthread/waits.hpp"

#include "callbacks/trace/format/records/sync.hpp"
#include "callbacks/trace/recorder/events.hpp"
#include "callbacks/trace/recorder/settings.hpp"
#include "callbacks/trace/sources/pthread/calls.hpp"

// The cleanup handlers that glibc's own waits use. Unlike pthread_cleanup_push they need neither a
// setjmp nor an exception runtime, and longjmp runs them too.
extern "C" void _pthread_cleanup_push(_pthread_cleanup_buffer*, void (*)(void*), void*);
extern "C" void _pthread_cleanup_pop(_pthread_cleanup_buffer*, int execute);

namespace lifeline::trace::pthread {

static format::SyncObject object_of(const Call& call) {
  return {call.object, reinterpret_cast<format::Address>(call.site)};
}

Wait::Wait(bool hooked) : hooked_(hooked) {
  _pthread_cleanup_push(
      &cleanup_, [](void* wait) { static_cast<Wait*>(wait)->close(false); }, this);
}

Wait::Wait(const Call& call, bool hooked) : Wait(hooked) {
  if (!observing(Source::pthread) || is_ignored(call.site)) return;
  region_ = call.function.wait.id();
  if (region_ == 0) return;
  enter(region_);
  emit(object_of(call));
}

void Wait::end(bool waited) {
  _pthread_cleanup_pop(&cleanup_, 0);
  close(waited);
}

void Wait::close(bool waited) const {
  if (region_ != 0) leave(region_);
  if (hooked_) end_blocking(waited);
}

static void record(RegionId region, const Call& call, Ticks begin, Ticks end) {
  enter_at(region, begin);
  emit(object_of(call));
  leave_at(region, end);
}

void record_past_wait(const Call& call, Ticks begin, Ticks end) {
  record(call.function.wait.id(), call, begin, end);
}

void record_operation(const Call& call, Ticks time) {
  record(call.function.operation.id(), call, time, time);
}

namespace {

void configure() {
  all_operations = setting(options::locks) == 1;  // The second of its choices.
}

// By now every source has been configured, so the hooks are in place.
void choose_mode(bool) {
  if (blocking_hooks != nullptr || (enabled(Source::pthread) && all_operations)) {
    mode = Mode::detailed;
  } else if (enabled(Source::pthread)) {
    mode = Mode::waits;
  }
}

LIFELINE_SOURCE_HOOKS(pthread, .configure = configure, .process_begin = choose_mode);

}  // namespace
}  // namespace lifeline::trace::pthread
