#include "callbacks/trace/recorder/control.hpp"

#include "callbacks/trace/format/records/process.hpp"
#include "callbacks/trace/recorder/events.hpp"
#include "callbacks/trace/recorder/run.hpp"
#include "callbacks/trace/recorder/sections.hpp"
#include "callbacks/trace/recorder/settings.hpp"

namespace lifeline::trace {
namespace {

constexpr int64_t never = INT64_MAX;

// On the monotonic clock.
constinit int64_t window_begin = 0;
constinit int64_t window_end = never;
constinit bool paused = false;
constinit bool recorded_as_on = true;

// The counterpart of `recording_until`.
constinit std::atomic<Ticks> idle_until{0};

// The ticks to the window's next edge are an estimate, so we stop short of it and look again.
bool decide() {
  const int64_t time = sys::now();
  const bool on = !paused && time >= window_begin && time < window_end;
  const int64_t edge = time < window_begin ? window_begin : time < window_end ? window_end : never;
  const Ticks until = edge == never ? ~Ticks{0} : now() + ticks_in(edge - time) / 16 * 15;
  recording_until = on ? until : 0;
  idle_until = on ? 0 : until;
  if (std::exchange(recorded_as_on, on) != on) emit(format::Recording{on});
  return on;
}

void set_paused(bool value) {
  if (!ensure_started()) return;
  const ProcessLock lock;
  paused = value;
  decide();
}

void configure() {
  paused = setting(options::paused) != 0;
  const int64_t launch = sys::now() - (sys::now(CLOCK_REALTIME) - run_launched());
  const int64_t delay = setting(options::delay);
  const int64_t duration = setting(options::duration);
  if (delay != 0) window_begin = launch + delay;
  if (duration != 0 && __builtin_add_overflow(launch + delay, duration, &window_end)) {
    window_end = never;
  }
}

LIFELINE_SOURCE_HOOKS(control, .configure = configure);

}  // namespace

void pause_recording() { set_paused(true); }
void resume_recording() { set_paused(false); }

void begin_control() {
  recorded_as_on = true;
  decide();
}

bool decide_recording(Ticks time) {
  if (time < idle_until.load(std::memory_order_relaxed)) return false;
  const ProcessLock lock;
  return decide();
}

}  // namespace lifeline::trace
