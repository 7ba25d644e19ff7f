// Kinds 108 to 127: causal profiling. Durations are virtual: the delays have been taken out.
#pragma once

#include "callbacks/trace/format/record.hpp"

namespace lifeline::format {

// A line is named "path:number". Each includes what it calls.
enum class LocationKind : uint8_t { function, line };

enum class GoalKind : uint8_t { throughput, latency, whole_run };

// A list of visits has these numbers for each point: its label, its GoalKind, its visits or
// finished requests, and the nanoseconds that its requests were open.
inline constexpr size_t numbers_per_point = 4;

// Marks a causal run. The texts hold what the user named, one to a line.
LIFELINE_RECORD(CausalBegin, causal_begin, 108, process, (Text, functions), (Text, lines));

// One virtual speedup, written as it ends. A series is consecutive experiments on one location,
// the first and last at 0%. Series 0 is the whole run. `selected_ns` was sampled in the location.
LIFELINE_RECORD(Experiment, experiment, 109, process, (Number, series), (LocationKind, kind),
                (Text, location), (Number, speedup_percent), (Number, duration_ns),
                (Number, delay_ns), (Number, selected_ns), (List, visits));

// The last two are written as the process ends, and count from its first series, if it had one.
// A location may have several records. `eligible_ns` is from the samples that could choose it.
LIFELINE_RECORD(LocationTime, location_time, 110, process, (LocationKind, kind), (Text, location),
                (Number, sampled_ns), (Number, eligible_ns));

// `period_ns` is the measured CPU time between samples. `stalled_ns` went into mapping code.
LIFELINE_RECORD(CausalEnd, causal_end, 111, process, (Number, duration_ns), (Number, period_ns),
                (Number, sampled_ns), (Number, stalled_ns), (List, visits));

}  // namespace lifeline::format
