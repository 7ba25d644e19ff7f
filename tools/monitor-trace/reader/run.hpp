#pragma once

#include <memory>
#include <string>
#include <vector>

#include "callbacks/trace/format/decode.hpp"
#include "callbacks/trace/format/records/counters.hpp"
#include "tools/monitor-trace/reader/damage.hpp"
#include "tools/monitor-trace/reader/folder.hpp"
#include "tools/monitor-trace/reader/process.hpp"
#include "tools/monitor-trace/reader/record_cursor.hpp"
#include "tools/monitor-trace/reader/symbols/symbols.hpp"

namespace lifeline::reader {

// One run's processes and definitions. The events stay on disk: see walk.hpp.
struct Run {
  std::string key;
  uint64_t start_realtime_ns = 0;
  Time end = 0;                       // It begins at 0.
  std::vector<Process> processes;     // MPI ranks in order, then the others as they began
  std::vector<Region> regions;        // sorted by name
  std::vector<std::string> counters;  // the built-in ones first
  Symbols symbols;
  mutable Damage damage;

  // Until this is called, once, all times are aligned ones with an arbitrary origin. It applies
  // whatever shifts the clocks were given, and moves the start of the run to 0.
  void apply_clock_shifts();
};

// A place in Run::counters.
inline constexpr uint32_t cpu_time_counter = 0;

// Throws Failure if no file can be read, or one has a newer format.
std::unique_ptr<Run> open_run(const RunFiles& files);

// Calls use(const format::RawRecord&) for each record of the process's own stream.
template <class Use>
void for_each_process_record(const Run& run, const Process& process, Use&& use) {
  RecordCursor cursor(process.path, process.blocks.process, run.damage);
  for (format::RawRecord record; cursor.next(record);) use(record);
}

}  // namespace lifeline::reader
