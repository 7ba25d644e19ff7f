#pragma once

#include "tools/monitor-trace/analysis/causal_runs.hpp"

namespace lifeline::analysis {

// When the machine stops a thread for some milliseconds, a queue builds up, and that one
// experiment's latency outweighs a hundred others. This marks a latency point's visits in the
// experiments where they took far longer than in like ones, unless the location itself did too.
// Returns how many.
size_t mark_latency_spikes(std::vector<Experiment>& experiments);

}  // namespace lifeline::analysis
