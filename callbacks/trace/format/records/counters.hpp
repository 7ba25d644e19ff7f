// Kinds 48 to 55: counters.
#pragma once

#include "callbacks/trace/format/record.hpp"

namespace lifeline::format {

// Indices count from 0. The first three are cpu-time (in ns), page-faults and context-switches.
LIFELINE_RECORD(CounterDefinition, counter, 48, process, (Number, index), (Number, per_region),
                (Text, name));

// A thread's totals by index, just before its end. The list may stop short. The last one counts.
LIFELINE_RECORD(CounterTotals, counter_totals, 49, thread, (List, values));

// The thread's running totals of the `per_region` counters, in the order of their indices, just
// after an Enter and just before a Leave. A region has counts only if it has both.
LIFELINE_RECORD(CountersAtEnter, counters_at_enter, 50, fact, (List, values));
LIFELINE_RECORD(CountersAtLeave, counters_at_leave, 51, fact, (List, values));

}  // namespace lifeline::format
