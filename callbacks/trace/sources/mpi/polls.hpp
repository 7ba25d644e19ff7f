// A program can poll fifty million times a second. Failed polls are therefore only counted, until
// the thread's next record of any kind, or until a second has passed.
#pragma once

#include "callbacks/trace/recorder/events.hpp"
#include "callbacks/trace/sources/mpi/call.hpp"

namespace lifeline::trace::mpi {

// For a poll that has just returned.
void count_failed_poll(RegionId region, Ticks begin);
void end_failed_polls();

// Whether a poll that returned `result` has found nothing.
inline bool came_up_empty(const Call& call, int result) {
  return result == 0 && *call.pointer<int>(call.has(Arg::flag) ? Arg::flag : Arg::completed) == 0;
}

// Runs a poll. Unless it comes up empty it is a region, in which `describe(result)` runs.
template <class Describe>
int poll(const Call& call, Describe describe) {
  const Ticks begin = now();
  const int result = call.run();
  if (came_up_empty(call, result)) {
    count_failed_poll(call.region, begin);
  } else {
    enter_at(call.region, begin);
    describe(result);
    leave_at(call.region, now());
  }
  return result;
}

}  // namespace lifeline::trace::mpi
