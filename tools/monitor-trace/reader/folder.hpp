#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace lifeline::reader {

struct RunFiles {
  std::string key;                      // its folder's name without the prefix
  std::vector<std::string> other_keys;  // of the other hosts' parts of an MPICH job
  uint64_t start_realtime_ns = 0;
  std::vector<std::string> paths;
};

// The runs under `folder`, oldest first. That may be a trace folder, a folder of trace folders from
// several hosts, or one run's folder. Throws Failure if there is none.
std::vector<RunFiles> list_runs(const std::string& folder);

// The run that `wanted` names: a key or the start of one, a number from 1, or a negative number
// that counts from the newest. Blank or "newest" means that one. Throws Failure unless it names
// just one.
size_t choose_run(const std::vector<RunFiles>& runs, std::string wanted);

}  // namespace lifeline::reader
