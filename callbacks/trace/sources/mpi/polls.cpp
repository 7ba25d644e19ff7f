#include "callbacks/trace/sources/mpi/polls.hpp"

#include "callbacks/trace/format/records/mpi.hpp"
#include "callbacks/trace/sources/mpi/pool.hpp"
#include "callbacks/trace/sources/mpi/thread.hpp"

namespace lifeline::trace::mpi {

// A loop may use several polling functions in turn, so each has its own tally.
struct PollRun {
  struct Tally {
    RegionId region;
    format::FailedPolls polls;
  };

  Tally tallies[9];  // As many as the table has polls.
  uint64_t count;
  Ticks first_begin;
  Ticks last_end;  // Or the last poll's begin, if it was not timed.
  Ticks last_weight;
  Ticks dense_gap;
  Ticks deadline;
  Ticks idle_gap;
};

namespace {

// A killed or running job shows all but this much of its polling.
constexpr uint64_t longest_run_ns = 1'000'000'000;

// A shorter gap between polls holds no work, only the loop and our own bookkeeping.
constexpr uint64_t idle_gap_ns = 100;

// Reading the clock costs about as much as a poll. Where many follow each other this closely, one
// in `sampling_period` is timed and stands for the others.
constexpr uint64_t dense_gap_ns = 1000;
constexpr uint64_t always_timed = 64;
constexpr uint64_t sampling_period = 16;

// How many polls this one's time stands for; 0 if it is not timed. The choice is scattered, so that
// it cannot keep step with the program's loop.
Ticks next_weight(PollRun& run, Ticks gap) {
  if (++run.count <= always_timed || gap >= run.dense_gap) return 1;
  return run.count * 0x9e3779b97f4a7c15 < UINT64_MAX / sampling_period ? sampling_period : 0;
}

// An estimate must not exceed the length of the run.
void fit_to_length(PollRun& run) {
  double total = 0;
  for (const PollRun::Tally& tally : run.tallies) total += tally.polls.ticks;
  const double length = run.last_end - run.first_begin;
  if (total <= length) return;
  for (PollRun::Tally& tally : run.tallies) tally.polls.ticks *= length / total;
}

[[gnu::noinline]] PollRun* begin_run(Ticks begin) {
  return thread.polls = make<PollRun>({.tallies = {},
                                       .count = 0,
                                       .first_begin = begin,
                                       .last_end = begin,
                                       .last_weight = 0,
                                       .dense_gap = ticks_in(dense_gap_ns),
                                       .deadline = begin + ticks_in(longest_run_ns),
                                       .idle_gap = ticks_in(idle_gap_ns)});
}

void set_counting(bool counting) {
  std::atomic_signal_fence(std::memory_order_seq_cst);
  thread.counting = counting;
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

void end_unless_counting() {
  if (!thread.counting) end_failed_polls();
}

// Returns whether the run goes on.
bool add_to_run(RegionId region, Ticks begin) {
  PollRun* const run = thread.polls != nullptr ? thread.polls : begin_run(begin);
  if (run == nullptr) return false;
  const Ticks gap = begin - run->last_end;
  const Ticks weight = next_weight(*run, gap);
  const Ticks end = weight != 0 ? now() : begin;
  for (PollRun::Tally& tally : run->tallies) {
    if (tally.region != region && tally.region != 0) continue;
    tally.region = region;
    tally.polls.count += 1;
    tally.polls.ticks +=
        (end - begin) * weight + (gap < run->idle_gap ? gap * run->last_weight : 0);
    break;
  }
  run->last_end = end;
  run->last_weight = weight;
  return end < run->deadline;
}

}  // namespace

void count_failed_poll(RegionId region, Ticks begin) {
  if (begin >= recording_until.load(std::memory_order_relaxed) && !recording_at(begin)) {
    return end_failed_polls();
  }
  set_counting(true);
  const bool goes_on = add_to_run(region, begin);
  set_counting(false);
  if (!goes_on) return end_failed_polls();
  before_next_record(end_unless_counting);
}

// The regions lie end to end, and the last one ends with the last poll.
void end_failed_polls() {
  PollRun* const run = __atomic_exchange_n(&thread.polls, nullptr, __ATOMIC_RELAXED);
  if (run == nullptr) return;
  fit_to_length(*run);
  Ticks time = run->last_end;
  for (const PollRun::Tally& tally : run->tallies) time -= tally.polls.ticks;
  for (const PollRun::Tally& tally : run->tallies) {
    if (tally.polls.count == 0) break;
    enter_at(tally.region, time);
    emit(tally.polls);
    time += tally.polls.ticks;
    leave_at(tally.region, time);
  }
  // The shootdown may have interrupted add_to_run, which will go on writing.
  if (!thread.counting) discard(run);
}

}  // namespace lifeline::trace::mpi
