#pragma once

#include <array>
#include <map>
#include <span>
#include <vector>

#include "tools/monitor-trace/analysis/locks.hpp"
#include "tools/monitor-trace/analysis/totals.hpp"
#include "tools/monitor-trace/reader/run.hpp"
#include "tools/monitor-trace/reader/selection.hpp"
#include "tools/monitor-trace/reader/visitor.hpp"

namespace lifeline::analysis {

struct ThreadProfile : reader::Thread {
  TimeSplit time;
  uint64_t events = 0;
  bool in_openmp = false;     // It took part in a parallel region,
  bool starts_teams = false;  // or began one.
  Counts counters;
  std::vector<RegionTotals> regions;  // see Profile::has_thread_regions

  bool is_openmp_worker() const {
    return in_openmp && number != 0 && (!starts_teams || time[Activity::openmp_idle] > 0);
  }
};

struct ProcessProfile {
  const reader::Process* process = nullptr;
  std::span<const ThreadProfile> threads;  // by number
  reader::Interval span;                   // its selected time
  reader::Interval working;                // the part of that between MPI_Init and MPI_Finalize
  TimeSplit time;                          // of all its threads
  Counts counters;

  // Null if that thread is not selected.
  const ThreadProfile* thread(uint32_t number) const;
};

// What the selected threads did, from one pass over their records.
struct Profile {
  Profile(const reader::Run& run, const reader::Selection& selection);
  Profile(const Profile&) = delete;

  // Null if that process is not selected.
  const ProcessProfile* process(uint32_t index) const;

  std::vector<ProcessProfile> processes;  // in the run's order
  std::vector<ThreadProfile> threads;     // process by process
  std::vector<RegionTotals> regions;      // most self time first
  std::map<reader::RegionIndex, ValueTotals> values;
  Locks locks;
  reader::Interval span{reader::never, -reader::never};
  TimeSplit time;
  Counts counters;
  uint64_t events = 0;
  uint64_t lost = 0;
  std::array<uint64_t, format::kind_limit> records{};  // by kind; Enter and Leave are not counted

  // The threads' own regions are dropped when they come to more than this many rows.
  static constexpr size_t max_thread_regions = 100'000;
  bool has_thread_regions = true;
};

}  // namespace lifeline::analysis
