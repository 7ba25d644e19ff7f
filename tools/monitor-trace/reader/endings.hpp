#pragma once

#include "tools/monitor-trace/reader/run.hpp"

namespace lifeline::reader {

// Finds out what became of the processes that recorded no end. One that is still running lasts
// until now, so that a job that hangs shows its waits.
void resolve_endings(Run& run);

}  // namespace lifeline::reader
