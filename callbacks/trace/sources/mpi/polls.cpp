#include "callbacks/trace/sources/mpi/polls.hpp"

#include <algorithm>

#include "callbacks/trace/format/records/mpi.hpp"
#include "callbacks/trace/sources/mpi/pool.hpp"

namespace lifeline::trace::mpi {
namespace {

// A killed or running job shows all but this much of its polling.
constexpr uint64_t longest_run_ns = 1'000'000'000;
// A shorter gap between polls holds no work, only the loop and our own bookkeeping.
constexpr uint64_t idle_gap_ns = 100;
// Polls that begin within this time of each other are a streak. Its first ones are all timed.
constexpr uint64_t dense_period_ns = 1000;
constexpr uint64_t always_timed = 16;
// When an untimed poll succeeds, nothing tells its own time from the program's work before it. If
// the two took long, every poll is timed for so many times as long.
constexpr uint64_t harmless_doubt_ns = 10'000;
constexpr uint64_t caution = 32;

constinit std::atomic<Ticks> all_timed_until{0};

// From 64 to 191. It is scattered, so that it cannot keep step with the program's loop.
uint8_t next_grant(Ticks time) { return 64 + (time * 0x9e3779b97f4a7c15 >> 57); }

// If the untimed polls since the last timed one have kept the pace of their streak.
Ticks expected_end(const PollRun& run, unsigned untimed_left) {
  const Ticks period = (run.last_begin - run.streak_begin) / std::max<uint64_t>(run.streak, 1);
  return std::min(run.last_end + (run.granted - untimed_left) * period, now());
}

// The tallies' times, which together must not exceed the length of the run.
std::array<Ticks, PollRun::kinds> times_of(const PollRun& run, Ticks length) {
  std::array<Ticks, PollRun::kinds> times{};
  double total = 0;
  for (size_t i = 0; i < PollRun::kinds; ++i) {
    const PollRun::Tally& tally = run.tallies[i];
    times[i] = tally.ticks;
    if (tally.untimed != 0) times[i] += 1.0 * tally.sample_ticks / tally.samples * tally.untimed;
    total += times[i];
  }
  if (total <= length) return times;
  for (Ticks& time : times) time *= length / total;
  return times;
}

[[gnu::noinline]] PollRun* begin_run(Ticks begin) {
  PollRun run{};
  run.first_begin = run.last_begin = run.last_end = run.streak_begin = begin;
  run.dense_period = ticks_in(dense_period_ns);
  run.idle_gap = ticks_in(idle_gap_ns);
  run.deadline = begin + ticks_in(longest_run_ns);
  thread.untimed_left = 0;
  return thread.polls = make(run);
}

// Counts may be half changed, and then the run ends with a later record.
void end_unless_counting() {
  thread.counting ? before_next_record(end_unless_counting) : end_failed_polls();
}

// Returns whether the run goes on.
bool add_to_run(size_t kind, RegionId region, Ticks begin, Ticks end) {
  PollRun* const run = thread.polls != nullptr ? thread.polls : begin_run(begin);
  if (run == nullptr) return false;
  const unsigned skipped = std::exchange(run->granted, 0) - std::exchange(thread.untimed_left, 0);
  const bool in_streak = begin - run->last_begin < (skipped + 1) * run->dense_period;
  // The gap before a poll is known only if the one before it was timed too.
  const Ticks gap = begin - run->last_end;
  const Ticks ticks = end - begin + (skipped == 0 && gap < run->idle_gap ? gap : 0);
  const bool is_sample = in_streak && skipped == 0;

  PollRun::Tally& tally = run->tallies[kind];
  tally.region = region;
  tally.timed += 1;
  tally.ticks += ticks;
  tally.samples += is_sample;
  tally.sample_ticks += is_sample ? ticks : 0;

  run->streak = in_streak ? run->streak + skipped + 1 : 0;
  if (!in_streak) run->streak_begin = begin;
  run->last_begin = begin;
  run->last_end = end;
  if (is_sample && run->streak >= always_timed && end - begin < run->dense_period &&
      end >= all_timed_until.load(std::memory_order_relaxed)) {
    run->granted = thread.untimed_left = next_grant(end);
  }
  return end < run->deadline;
}

}  // namespace

void count_timed_poll(size_t kind, RegionId region, Ticks begin) {
  const Ticks end = now();
  if (begin == 0) begin = end;
  if (!recording_at(begin)) return end_failed_polls();
  set_counting(true);
  const bool goes_on = add_to_run(kind, region, begin, end);
  set_counting(false);
  goes_on ? before_next_record(end_unless_counting) : end_failed_polls();
}

// The longer a thread has done nothing but poll, the less likely it is to have turned to work.
Ticks estimate_begin() {
  set_counting(true);
  const PollRun* const run = thread.polls;
  const Ticks earliest = run != nullptr ? expected_end(*run, thread.untimed_left) : now();
  const Ticks streak_length = run != nullptr ? earliest - run->streak_begin : 0;
  set_counting(false);
  const Ticks end = now();
  const Ticks doubt = end - earliest;
  if (doubt > ticks_in(harmless_doubt_ns)) all_timed_until = end + caution * doubt;
  return end - std::min(doubt, streak_length);
}

// The regions lie end to end, and the last one ends with the last poll.
void end_failed_polls() {
  PollRun* const run = __atomic_exchange_n(&thread.polls, nullptr, __ATOMIC_RELAXED);
  if (run == nullptr) return;
  Ticks time = expected_end(*run, std::exchange(thread.untimed_left, 0));
  const std::array times = times_of(*run, time - run->first_begin);
  for (const Ticks ticks : times) time -= ticks;
  for (size_t i = 0; i < PollRun::kinds; ++i) {
    const PollRun::Tally& tally = run->tallies[i];
    if (tally.timed == 0) continue;
    enter_at(tally.region, time);
    emit(format::FailedPolls{tally.timed + tally.untimed, times[i]});
    time += times[i];
    leave_at(tally.region, time);
  }
  // The shootdown may have interrupted the counting, which will go on writing.
  if (!thread.counting) discard(run);
}

}  // namespace lifeline::trace::mpi
