#pragma once

#include <vector>

#include "tools/monitor-trace/reader/folder.hpp"

namespace lifeline::reader {

// MPICH's launcher gives its ranks no job id, so each host records a run of its own. This joins
// those whose ranks fit together and that began at nearly the same time. `runs` is oldest first.
void join_partial_runs(std::vector<RunFiles>& runs);

}  // namespace lifeline::reader
