// Counts the visits to progress and latency points.
#pragma once

#include <atomic>

#include "callbacks/trace/format/records/causal.hpp"
#include "callbacks/trace/sources/regions/progress.hpp"

namespace lifeline::causal {

inline constexpr size_t max_points = 256;

class Point {
 public:
  // A point's totals at one virtual time.
  struct Reading {
    uint64_t visits = 0;
    uint64_t open_time = 0;  // Wraps around; only differences mean something.
  };

  // `lane` spreads the threads over cache lines. Times are virtual.
  void visit(unsigned lane, uint64_t count);
  void open_requests(unsigned lane, uint64_t count, int64_t time);
  void close_requests(unsigned lane, uint64_t count, int64_t time);

  uint64_t visits() const;
  Reading read(int64_t time) const;

 private:
  struct alignas(64) Lane {
    std::atomic<uint64_t> visits;
    // The sum of the end times less that of the begin times, and below it the number of open
    // requests. In one word they are always read together.
    std::atomic<uint64_t> requests;
  };

  Lane& lane_for(unsigned lane) { return lanes_[lane % std::size(lanes_)]; }

  Lane lanes_[16];
};

// Safe anywhere. Null if there are too many.
Point* find_point(format::RegionId label, trace::Point what);

// The visits since a moment.
class Tally {
 public:
  void restart(int64_t time);
  // As in a record. Good until the next call on any Tally; only one thread may call at a time.
  format::List until(int64_t time) const;

 private:
  Point::Reading start_[max_points];
};

}  // namespace lifeline::causal
