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
  Ticks last_end;
  Ticks deadline;
  Ticks idle_gap;
};

namespace {

// A killed or running job shows all but this much of its polling.
constexpr uint64_t longest_run_ns = 1'000'000'000;

// A shorter gap between polls holds no work, only the loop and our own bookkeeping.
constexpr uint64_t idle_gap_ns = 100;

[[gnu::noinline]] PollRun* begin_run(Ticks begin) {
  return thread.polls = make<PollRun>({.tallies = {},
                                       .last_end = begin,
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
bool add_to_run(RegionId region, Ticks begin, Ticks end) {
  PollRun* const run = thread.polls != nullptr ? thread.polls : begin_run(begin);
  if (run == nullptr) return false;
  for (PollRun::Tally& tally : run->tallies) {
    if (tally.region != region && tally.region != 0) continue;
    tally.region = region;
    tally.polls.count += 1;
    tally.polls.ticks += end - (begin - run->last_end < run->idle_gap ? run->last_end : begin);
    break;
  }
  run->last_end = end;
  return end < run->deadline;
}

}  // namespace

void count_failed_poll(RegionId region, Ticks begin, Ticks end) {
  if (begin >= recording_until.load(std::memory_order_relaxed) && !recording_at(begin)) {
    return end_failed_polls();
  }
  set_counting(true);
  const bool goes_on = add_to_run(region, begin, end);
  set_counting(false);
  if (!goes_on) return end_failed_polls();
  before_next_record(end_unless_counting);
}

// The regions lie end to end, and the last one ends with the last poll.
void end_failed_polls() {
  PollRun* const run = __atomic_exchange_n(&thread.polls, nullptr, __ATOMIC_RELAXED);
  if (run == nullptr) return;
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
