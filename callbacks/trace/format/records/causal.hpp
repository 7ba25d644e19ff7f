// Kinds 108 to 127: causal profiling.
#pragma once

#include "callbacks/trace/format/record.hpp"

namespace lifeline::format {

// One virtual speedup, written as it ends. `progress` holds pairs of a label and its visits.
LIFELINE_RECORD(Experiment, experiment, 108, process, (Address, location),
                (Number, speedup_percent), (Number, duration_ns), (Number, delay_ns),
                (Number, samples), (List, progress));

}  // namespace lifeline::format
