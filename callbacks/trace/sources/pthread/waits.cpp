#include "callbacks/trace/sources/pthread/waits.hpp"

#include "callbacks/trace/format/records/sync.hpp"
#include "callbacks/trace/recorder/events.hpp"
#include "callbacks/trace/recorder/settings.hpp"
#include "callbacks/trace/sources/pthread/calls.hpp"
#include "libmonitor/sys/cleanup.hpp"

namespace lifeline::trace::pthread {

static void name_object(Call call, format::Address object) {
  emit(format::SyncObject{object, address_of(call.site)});
}

Wait::Wait(bool hooked) : hooked_(hooked) {
  _pthread_cleanup_push(
      &cleanup_, [](void* wait) { static_cast<Wait*>(wait)->close(false); }, this);
}

Wait::Wait(Call call, format::Address object, bool hooked) : Wait(hooked) {
  if (!observing(Source::pthread) || is_ignored(call.site)) return;
  region_ = call.function.wait.id();
  if (region_ == 0) return;
  enter(region_);
  name_object(call, object);
}

void Wait::end(bool waited) {
  _pthread_cleanup_pop(&cleanup_, 0);
  close(waited);
}

void Wait::close(bool waited) const {
  if (region_ != 0) leave(region_);
  if (hooked_) end_blocking(waited);
}

void record_past_wait(Call call, format::Address object, Ticks begin, Ticks end) {
  const RegionId region = call.function.wait.id();
  enter_at(region, begin);
  name_object(call, object);
  leave_at(region, end);
}

[[gnu::flatten]] void record_operation(Call call, format::Address object, Ticks time) {
  emit(format::LockOperation{call.function.operations.at(call.site), object}, time);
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
