#pragma once

#include <array>
#include <map>
#include <span>
#include <vector>

#include <functional>
#include <memory>
#include <optional>
#include "tools/monitor-trace/analysis/locks.hpp"
#include "tools/monitor-trace/analysis/thread_profile.hpp"
#include "tools/monitor-trace/reader/run.hpp"
#include "tools/monitor-trace/reader/selection.hpp"

namespace lifeline::analysis {

class ThreadStore;

struct ProcessProfile {
  const reader::Process* process = nullptr;
  std::span<const ThreadProfile> threads;  // see Profile::threads
  uint64_t thread_count = 0;
  reader::Interval span;     // its selected time
  reader::Interval working;  // the part of that between MPI_Init and MPI_Finalize
  TimeSplit time;            // of all its threads
  TimeSplit awake;           // of those that are not asleep; of all if none is awake
  Counts counters;
};

// What the selected threads did, from one pass over their records.
struct Profile {
  Profile(const reader::Run& run, const reader::Selection& selection);
  Profile(const Profile&) = delete;

  ~Profile();

  // Every single thread, with its regions: process by process, each by number.
  void for_each_thread(const std::function<void(const ThreadProfile&)>& use) const;
  // Whether it is a wait for a condition variable, a semaphore or a thread.
  bool is_idle(const RegionTotals& totals) const;
  // A region's self time in percent of `awake`. Nothing for an idle wait, which that mostly omits.
  std::optional<double> share_of(const RegionTotals& totals) const;

  std::vector<ProcessProfile> processes;  // in the run's order
  std::vector<ThreadProfile> threads;     // likewise; see list_threads
  std::vector<RegionTotals> regions;      // most self time first
  std::map<reader::RegionIndex, ValueTotals> values;
  Locks locks;
  uint64_t thread_count = 0;
  size_t ranks = 0, hosts = 0;
  reader::Interval span{reader::never, -reader::never};
  TimeSplit time, awake;
  Counts counters;
  uint64_t events = 0;
  uint64_t lost = 0;
  std::array<uint64_t, format::kind_limit> records{};  // by kind; Enter and Leave are not counted

  // The threads' own regions are dropped when they come to more than this many rows.
  static constexpr size_t max_thread_regions = 100'000;
  bool has_thread_regions = true;

 private:
  const reader::Run& run_;
  std::unique_ptr<ThreadStore> store_;
  double shared_time_ = 0;  // what share_of divides by
};

}  // namespace lifeline::analysis
