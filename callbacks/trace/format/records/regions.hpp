// Kinds 1 to 15: regions, which are all the things that take time, and annotations.
#pragma once

#include "callbacks/trace/format/record.hpp"

namespace lifeline::format {

enum class RegionKind : uint8_t {
  annotation,
  function,
  label,  // Never entered: the name of a value, or of a progress or latency point.
  mpi_point_to_point,
  mpi_collective,
  mpi_one_sided,
  mpi_file,
  mpi_poll,
  mpi_other,
  openmp_parallel,
  openmp_work,
  openmp_wait,
  lock_wait,
  other_wait,      // A condition variable, barrier, semaphore or join.
  lock_operation,  // One that did not block.
  openmp_idle,     // A worker between two parallel regions.
};

LIFELINE_RECORD(Enter, enter, 1, event, (Number, region));

// Ends the innermost open instance of its region. Functions still open inside that were left by a
// longjmp. There may be no such instance, if it began before a fork or while recording was paused.
LIFELINE_RECORD(Leave, leave, 2, event, (Number, region));

// Has a name, a code address or both. The address lies in the module that held it at this record's
// time: it is a function's entry for the kind `function`, and otherwise a place in the program.
LIFELINE_RECORD(RegionDefinition, region, 3, process, (Number, id), (RegionKind, kind),
                (Address, address), (Text, name));

// In these, `label` is a region of that kind.
LIFELINE_RECORD(Value, value, 4, event, (Number, label), (Signed, value));
LIFELINE_RECORD(Progress, progress, 5, event, (Number, label));
LIFELINE_RECORD(LatencyBegin, latency_begin, 6, event, (Number, label));
LIFELINE_RECORD(LatencyEnd, latency_end, 7, event, (Number, label));

}  // namespace lifeline::format
