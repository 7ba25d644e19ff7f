#pragma once

#include "callbacks/trace/recorder/regions.hpp"

namespace lifeline::trace::mpi {

struct PollRun;

struct Thread {
  uintptr_t frame;       // Of the outermost MPI call, or 0 outside one.
  RegionId region;       // That call's, if it is open.
  bool counting;         // `polls` is being changed, so a signal handler must leave it alone.
  uint8_t untimed_left;  // How many more polls of the run need no clock.
  PollRun* polls;        // The failed polls that are not yet recorded.
};

[[gnu::visibility("hidden")]] inline constinit thread_local Thread thread{};

}  // namespace lifeline::trace::mpi
