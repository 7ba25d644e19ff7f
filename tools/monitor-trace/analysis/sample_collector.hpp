#pragma once

#include "tools/monitor-trace/analysis/code_paths.hpp"
#include "tools/monitor-trace/reader/run.hpp"
#include "tools/monitor-trace/reader/selection.hpp"

namespace lifeline::analysis {

struct CollectedSamples {
  CodePaths paths;
  uint64_t samples = 0;
  uint64_t cut_samples = 0;
};

// Threads with one origin and start routine form a group, whose weights are scaled to the CPU time
// that its threads measured. So threads that are too short to be sampled still add up.
CollectedSamples collect_samples(const reader::Run& run, const reader::Selection& selection);

}  // namespace lifeline::analysis
