#include "callbacks/trace/recorder/clock.hpp"

#include "callbacks/trace/format/option_values.hpp"
#include "callbacks/trace/format/records/process.hpp"
#include "callbacks/trace/recorder/events.hpp"
#include "callbacks/trace/recorder/sections.hpp"
#include "libmonitor/sys/small_file.hpp"

namespace lifeline::trace {
namespace {

constexpr uint64_t longest_interval_ns = sys::nanoseconds_per_second;

struct Reading {
  Ticks ticks = 0;
  int64_t monotonic_ns = 0;
  int64_t realtime_ns = 0;
};

constinit Reading program_start;
constinit Ticks file_start = 0;
constinit std::atomic<double> ticks_per_ns{1};

// The tightest of a few tries, since any one may be preempted.
Reading read_clocks() {
  Reading best;
  Ticks best_span = ~Ticks{0};
  for (int i = 0; i < 3; ++i) {
    const Ticks before = now();
    const int64_t monotonic_ns = sys::now();
    const Ticks after = now();
    const int64_t realtime_ns = sys::now(CLOCK_REALTIME);
    if (const Ticks span = now() - before; span < best_span) {
      best_span = span;
      best = {before + (after - before) / 2, monotonic_ns, realtime_ns};
    }
  }
  if (!ticks_are_cycles) best.ticks = best.monotonic_ns;
  return best;
}

void write_anchor(const Reading& reading) {
  emit(format::ClockAnchor{static_cast<format::Number>(reading.monotonic_ns),
                           static_cast<format::Number>(reading.realtime_ns)},
       reading.ticks);
}

}  // namespace

// The kernel takes a counter off this list when it finds that processors disagree about it.
void choose_clock() {
  char names[128];
  ticks_are_cycles =
      options::index_of(
          cycle_clock_source,
          sys::read_small_file("/sys/devices/system/clocksource/clocksource0/available_clocksource",
                               names))
          .has_value();
  program_start = read_clocks();
}

// The file's first anchor dates from before the file was made, to be well apart from the second.
void begin_clock() {
  static constinit bool is_first_file = true;
  const Reading reading = std::exchange(is_first_file, false) ? program_start : read_clocks();
  file_start = reading.ticks;
  write_anchor(reading);
}

void anchor_clock() {
  const ProcessLock lock;
  const Reading reading = read_clocks();
  write_anchor(reading);
  if (reading.monotonic_ns > program_start.monotonic_ns) {
    ticks_per_ns = static_cast<double>(reading.ticks - program_start.ticks) /
                   static_cast<double>(reading.monotonic_ns - program_start.monotonic_ns);
  }
  next_anchor =
      reading.ticks + std::min(3 * (reading.ticks - file_start), ticks_in(longest_interval_ns));
}

Ticks ticks_in(uint64_t nanoseconds) {
  return static_cast<Ticks>(std::min(static_cast<double>(nanoseconds) * ticks_per_ns, 0x1p62));
}

}  // namespace lifeline::trace
