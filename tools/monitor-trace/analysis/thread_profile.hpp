#pragma once

#include <vector>

#include "tools/monitor-trace/analysis/totals.hpp"
#include "tools/monitor-trace/reader/visitor.hpp"

namespace lifeline::analysis {

// What one thread did; or the sums of several, which then begin as the first and end as the last.
struct ThreadProfile : reader::Thread {
  uint64_t count = 1;
  TimeSplit time;
  uint64_t events = 0;
  bool in_openmp = false;     // It took part in a parallel region,
  bool starts_teams = false;  // or began one.
  Time mpi_before_teams = 0;  // until it began its first
  Counts counters;
  std::vector<RegionTotals> regions;  // see Profile::has_thread_regions

  Time life() const { return time.recorded() + time.paused; }
  // As a library's helper or an unused member of a pool is.
  bool is_asleep() const { return time[Activity::other_wait] > time.recorded() / 20 * 19; }
  bool is_openmp_worker() const {
    return in_openmp && number != 0 && (!starts_teams || time[Activity::openmp_idle] > 0);
  }
};

}  // namespace lifeline::analysis
