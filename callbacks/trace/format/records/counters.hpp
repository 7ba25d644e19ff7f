// Kinds 48 to 55: counters.
#pragma once

#include "callbacks/trace/format/record.hpp"

namespace lifeline::format {

// These need neither PAPI nor a permission, and come first in every process. Time is in ns.
inline constexpr Text built_in_counters = "cpu-time,page-faults,context-switches";
inline constexpr size_t built_in_counter_count = 3;
inline constexpr size_t max_papi_counters = 13;

// Indices count from 0.
LIFELINE_RECORD(CounterDefinition, counter, 48, process, (Number, index), (Number, per_region),
                (Text, name));

// A thread's totals by index, just before its end. The list may stop short. The last one counts.
LIFELINE_RECORD(CounterTotals, counter_totals, 49, thread, (List, values));

// The thread's running totals of the `per_region` counters, in the order of their indices, just
// after an Enter and just before a Leave. A region has counts only if it has both.
LIFELINE_RECORD(CountersAtEnter, counters_at_enter, 50, fact, (List, values));
LIFELINE_RECORD(CountersAtLeave, counters_at_leave, 51, fact, (List, values));

}  // namespace lifeline::format
