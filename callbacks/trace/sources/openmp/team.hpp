// Parallel regions. The thread that starts one records
//
//   omp parallel { omp share, omp end barrier }
//
// and a worker `omp idle, omp share, omp end barrier`, over and over. Neither runtime tells a
// worker when the end barrier opens, and a barrier of our own would cost as much as an empty
// region. So the leader leaves that time with each worker, who writes it when it next has work.
#pragma once

#include "callbacks/trace/sources/openmp/thread.hpp"

namespace lifeline::trace::openmp {

struct Binding;

// What a libgomp thread has to run for its share.
struct Job {
  void* reductions;  // libgomp looks for these in the first word of a region's data.
  void (*body)(void*);
  void* data;
  const Binding* binding;
  RegionId workshare;  // If the construct is also a loop or sections.

  bool operator==(const Job&) const = default;
};

// All that a team's threads read as they start.
struct alignas(64) Plan {
  Job job;
  Team* team;
  const void* site;
  RegionId share;
  RegionId end_barrier;

  bool operator==(const Plan&) const = default;
};

// The workers by thread number.
struct Seats {
  static constexpr unsigned count = 31;
  std::atomic<Thread*> workers[count];
  std::atomic<Seats*> more;
};

// Moving a cache line between cores costs more than all of a region's records. So a construct that
// comes again finds its plan in place, and what the leader writes lies apart from what workers
// read.
struct Team {
  static constexpr unsigned plan_bits = 5;
  Plan plans[1U << plan_bits];  // By the hash of their site.
  Seats seats;

  char apart[64];
  const Plan* plan;
  RegionId parallel;
  unsigned size;
  Ticks begin;
  Share outer_share;
  Team* outer;
  Team* inner;
};

// Null if memory ran out; then the region must have no further calls.
Plan* begin_parallel(Thread& leader, const void* site, const Job& job = {});
void end_parallel(Thread& leader);

void begin_leader_share(Thread& leader, unsigned team_size);
void begin_worker_share(Thread& worker, const Plan& plan, unsigned number);
void end_share(Thread& thread);

// Writes the end of a worker's last end barrier, and the idle time from then until `time`.
void end_rest(Thread& worker, Ticks time);

// For a signal handler that is about to record: nothing can be written at an earlier time after
// that, such as the end of this thread's end barrier.
void catch_up();

}  // namespace lifeline::trace::openmp
