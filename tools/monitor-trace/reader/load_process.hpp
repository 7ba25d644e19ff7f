#pragma once

#include <optional>
#include <string>

#include "tools/monitor-trace/reader/run.hpp"
#include "tools/monitor-trace/support/numbering.hpp"

namespace lifeline::reader {

struct SharedNames {
  Numbering<Region> regions;
  Numbering<std::string> counters;
};

// Reads all of one file but its events. The result's regions and counters are numbers of `names`,
// and its times count from run.start_realtime_ns. Nothing if the file is of no use; the run's
// damage then says why. Safe to call for several files at once.
std::optional<Process> load_process(const std::string& path, Run& run, SharedNames& names);

}  // namespace lifeline::reader
