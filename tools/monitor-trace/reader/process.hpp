#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "tools/monitor-trace/reader/block_index.hpp"
#include "tools/monitor-trace/reader/clock.hpp"
#include "tools/monitor-trace/reader/module_map.hpp"
#include "tools/monitor-trace/reader/pauses.hpp"
#include "tools/monitor-trace/reader/region.hpp"

namespace lifeline::reader {

enum class Ending : uint8_t {
  exit,
  signal,
  exec,
  running,
  killed,   // It is gone from this host and left no word.
  unknown,  // It left no word, and ran on another host: killed, or still running.
};

// What a region's id in one process stands for.
struct LocalRegion {
  RegionIndex region = 0;
  uint32_t first_id = 0;  // the lowest of this process's ids for that region
  RegionKind kind = RegionKind::annotation;
  Activity activity = Activity::useful;
};

struct Communicator {
  uint64_t key = 0;  // the same in all members
  uint64_t size = 0;
};

// One process image: an exec starts another with the same pid.
struct Process {
  static constexpr int no_rank = -1;

  uint32_t index = 0;  // in Run::processes
  std::string path;
  std::string host;
  std::string command;
  size_t program_length = 0;  // of the command's first word, which may hold spaces
  uint64_t pid = 0;
  uint64_t parent_pid = 0;
  bool forked = false;
  uint64_t start_realtime_ns = 0;

  // A launcher's rank also passes to wrapper scripts and children; `is_mpi` marks the real one.
  int rank = no_rank;
  int world_size = 0;
  bool is_mpi = false;
  uint32_t job = 0;  // A run holds several when a traced script starts several.

  Time begin = 0, end = 0;
  Ending ending = Ending::unknown;
  int64_t status = -1;  // the exit status or the signal
  uint64_t lost = 0;
  uint32_t loss_cause = 0;
  Pauses pauses;
  std::vector<std::string> notes;  // the tracer's words to the user

  Clock clock;
  ModuleMap modules;
  std::vector<LocalRegion> regions{1};    // by id; 0 stands in for an id with no definition
  std::vector<uint32_t> counters;         // for each place in CounterTotals: into Run::counters
  std::vector<uint32_t> region_counters;  // the same for CountersAtEnter and CountersAtLeave
  std::map<uint64_t, Communicator> communicators;  // by id
  std::map<uint64_t, uint64_t> operation_sites;    // by the id of a lock_operation region
  BlockIndex blocks;

  // The command's first word, without its folder.
  std::string program() const {
    const std::string word = command.substr(0, program_length);
    return word.substr(word.rfind('/') + 1);
  }

  const LocalRegion& region(uint64_t id) const { return regions[id < regions.size() ? id : 0]; }
};

}  // namespace lifeline::reader
