#include "callbacks/trace/causal/experiments.hpp"

#include <algorithm>

#include "callbacks/trace/causal/code_maps.hpp"
#include "callbacks/trace/causal/delays.hpp"
#include "callbacks/trace/format/speedups.hpp"
#include "callbacks/trace/recorder/events.hpp"
#include "callbacks/trace/recorder/settings.hpp"
#include "libmonitor/sys/signal_mask.hpp"

namespace lifeline::causal {
namespace {

// A point that is hardly ever reached measures nothing; the whole run is then the better goal.
constexpr uint64_t visits_before_first_series = 5;
constexpr uint64_t least_visits = 3;
constexpr unsigned most_speedups_in_series = 5;

// Experiments grow with the run, which lets long queues settle and keeps the trace small.
constexpr int64_t least_periods = 12;
constexpr int64_t experiments_in_run = 500;
constexpr int64_t longest_ns = 1'000'000'000;
constexpr int64_t lengths_until_overdue = 20;

enum class Stage { whole_run, between_series, settling, measuring, ended };

// Where an experiment began.
struct Start {
  int64_t time, level;
  uint64_t selected_ns, visits;
  Tally tally;
};

// Only the holder of `busy` touches these.
struct Schedule {
  Stage stage;
  Location* location;
  uint8_t percents[most_speedups_in_series + 2];
  unsigned size, next;
  int64_t length_ns;
  Start experiment, totals;
};
constinit Schedule schedule{};
constinit std::atomic<bool> busy{false};

constinit options::Speedups speedups;
constinit uint64_t whole_run_location = 0, whole_run_percent = 0;

constinit std::atomic<uint64_t> period_ns{0}, sampled_ns{0}, selected_ns{0};
constinit std::atomic<const Location*> last_selected{nullptr};
constinit std::atomic<Location*> nominee{nullptr};
constinit std::atomic<uint64_t> nominee_ticket{UINT64_MAX};
constinit std::atomic<const Point*> pacer{nullptr};
constinit std::atomic<int64_t> due_at{0}, overdue_at{0};
constinit std::atomic<uint64_t> random_state{0};

// SplitMix64.
uint32_t random_number() {
  uint64_t bits = random_state += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  return (bits ^ bits >> 27) * 0x94d049bb133111eb >> 32;
}

void mark(Start& start, int64_t time, int64_t level) {
  start.time = time;
  start.level = level;
  start.selected_ns = selected_ns;
  start.tally.restart(time - level);
}

uint64_t duration_since(const Start& start, int64_t time, int64_t level) {
  return std::max<int64_t>(time - level - (start.time - start.level), 0);
}

void record(const Start& start, const Location* location, int64_t time, int64_t level) {
  const bool whole = schedule.stage == Stage::whole_run;
  trace::emit(format::Experiment{
      whole ? 0 : current.series.load(), location ? location->kind : format::LocationKind{},
      location ? location->name : "", location ? current.speedup_percent.load() : 0,
      duration_since(start, time, level), static_cast<uint64_t>(std::max(level - start.level, 0L)),
      selected_ns - start.selected_ns, whole ? format::List() : start.tally.until(time - level)});
}

void restart_totals(int64_t time, int64_t level) {
  for_each_location([](Location& location) { location.sampled_ns = location.eligible_ns = 0; });
  sampled_ns = 0;
  mark(schedule.totals, time, level);
}

void wait_for(Stage stage, int64_t time, int64_t length_ns) {
  schedule.stage = stage;
  due_at = time + length_ns;
  overdue_at = time + length_ns * lengths_until_overdue;
  current.awaited = nullptr;
  current.any_point_will_do = false;
}

// False if no sample has found a location since the last time.
bool plan_series(int64_t time) {
  schedule.location = nominee.exchange(nullptr);
  nominee_ticket = UINT64_MAX;
  if (schedule.location == nullptr) return false;
  ++schedule.location->series;
  schedule.size = schedule.next = 0;
  schedule.percents[schedule.size++] = 0;
  for (unsigned i = 0; i < std::min(speedups.count, most_speedups_in_series); ++i) {
    std::swap(speedups.percents[i], speedups.percents[i + random_number() % (speedups.count - i)]);
    schedule.percents[schedule.size++] = speedups.percents[i];
  }
  schedule.percents[schedule.size++] = 0;
  schedule.length_ns =
      std::max<int64_t>(least_periods * period_ns,
                        std::min((time - schedule.totals.time) / experiments_in_run, longest_ns));
  current.location = schedule.location->id;
  ++current.series;
  return true;
}

void begin_next(int64_t time) {
  // A thread that has slept through a whole experiment should not pay for it in a later one.
  raise_to(levels.forgiven, schedule.experiment.level);
  if (schedule.next < schedule.size || plan_series(time)) {
    current.speedup_percent = schedule.percents[schedule.next++];
    wait_for(Stage::settling, time, schedule.length_ns / 5);
  } else {
    current.location = current.speedup_percent = 0;
    wait_for(Stage::between_series, time, 0);
  }
}

void advance(const Point& point, int64_t time, int64_t level) {
  Start& start = schedule.experiment;
  switch (schedule.stage) {
    case Stage::whole_run:
      if (point.visits() < visits_before_first_series) return;
      restart_totals(time, level);
      begin_next(time);
      break;
    case Stage::between_series:
      begin_next(time);
      break;
    case Stage::settling:
      mark(start, time, level);
      start.visits = point.visits();
      wait_for(Stage::measuring, time, schedule.length_ns);
      break;
    case Stage::measuring:
      if (&point == pacer && point.visits() - start.visits < least_visits) return;
      if (start.time >= disturbed_until) record(start, schedule.location, time, level);
      begin_next(time);
      break;
    case Stage::ended:
      return;
  }
  pacer = &point;
}

}  // namespace

void configure_experiments() {
  speedups =
      options::parse_speedups(trace::setting_text(options::speedups)).value_or(options::Speedups());
  whole_run_location = trace::setting(options::whole_run_location);
  whole_run_percent = trace::setting(options::whole_run_speedup);
}

void begin_experiments() {
  const int64_t time = sys::now();
  random_state = time + sys::process_id();
  schedule.size = schedule.next = 0;
  stalled_ns = 0;
  pacer = nullptr;
  last_selected = nullptr;
  restart_totals(time, own_level);
  wait_for(Stage::whole_run, time, 0);
  current.location = whole_run_location;
  current.speedup_percent = whole_run_percent;
  ++current.series;
  busy = false;
}

void end_experiments() {
  const int64_t time = sys::now();
  current.location = current.speedup_percent = 0;
  // A thread that the core could not stop may be amid a change, and then there are no totals.
  if (busy.exchange(true)) return;
  const Start& totals = schedule.totals;
  if (schedule.stage == Stage::whole_run) {
    current.speedup_percent = whole_run_percent;
    record(totals, last_selected, time, own_level);
  }
  wait_for(Stage::ended, time, longest_ns);
  for_each_location([](const Location& location) {
    if (location.sampled_ns == 0) return;
    trace::emit(format::LocationTime{location.kind, location.name, location.sampled_ns,
                                     location.eligible_ns});
  });
  trace::emit(format::CausalEnd{duration_since(totals, time, own_level), period_ns, sampled_ns,
                                stalled_ns, totals.tally.until(time - own_level)});
}

void count_sample(uint64_t weight_ns, const Location* selected) {
  sampled_ns += weight_ns;
  if (selected != nullptr) {
    selected_ns += weight_ns;
    last_selected = selected;
  }
  const int64_t time = sys::now();
  if (period_ns == 0 || time < due_at) return;
  current.awaited = pacer.load();
  if (time >= overdue_at) current.any_point_will_do = true;
}

void nominate(Location& location, uint32_t rank) {
  const uint64_t ticket = uint64_t{rank} << 32 | random_number();
  if (ticket >= nominee_ticket) return;
  nominee_ticket = ticket;
  nominee = &location;
}

void set_sampling_period(uint64_t measured_ns) { period_ns = measured_ns; }

void move_on(const Point& point, int64_t level) {
  if (busy) return;
  const sys::SignalsBlocked blocked;
  if (busy.exchange(true)) return;
  // A sample may have judged by the previous deadline.
  const int64_t time = sys::now();
  if (time >= due_at) {
    advance(point, time, level);
  } else {
    current.awaited = nullptr;
    current.any_point_will_do = false;
  }
  busy = false;
}

}  // namespace lifeline::causal
