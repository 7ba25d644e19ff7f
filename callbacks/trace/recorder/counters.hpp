// Counters: the three that are built in, and PAPI's.
#pragma once

#include "callbacks/trace/recorder/slot.hpp"

namespace lifeline::trace {

void configure_counters();
void begin_counters(bool forked);  // In each new file.
void load_counters();              // From init_process, where libraries may be loaded.

// These two may allocate.
void begin_thread_counters(Slot& slot);
void end_thread_counters(Slot& slot);

// These are safe in a signal handler.
void emit_counters_at_enter(const Slot& slot);
void emit_counters_at_leave(const Slot& slot);
void emit_counter_totals(const Slot& slot);

}  // namespace lifeline::trace
