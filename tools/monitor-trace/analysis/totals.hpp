#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "tools/monitor-trace/reader/clock.hpp"
#include "tools/monitor-trace/reader/region.hpp"

namespace lifeline::analysis {

using reader::Activity;
using reader::Time;

// The counters that were measured, which differs from being zero.
class Counts {
 public:
  struct Entry {
    uint32_t counter;  // into Run::counters
    uint64_t value;
  };

  void add(uint32_t counter, uint64_t value) {
    const auto at = std::partition_point(entries_.begin(), entries_.end(),
                                         [&](const Entry& e) { return e.counter < counter; });
    if (at == entries_.end() || at->counter != counter) {
      entries_.insert(at, {counter, value});
    } else {
      at->value += value;
    }
  }

  void add(const Counts& other) {
    for (const Entry& entry : other.entries_) add(entry.counter, entry.value);
  }

  std::optional<uint64_t> of(uint32_t counter) const {
    for (const Entry& entry : entries_) {
      if (entry.counter == counter) return entry.value;
    }
    return {};
  }

  const std::vector<Entry>& entries() const { return entries_; }
  std::vector<Entry>& entries() { return entries_; }

 private:
  std::vector<Entry> entries_;
};

// A thread's life, or several threads', divided without overlap.
struct TimeSplit {
  std::array<Time, reader::activity_count> by_activity{};
  Time paused = 0;  // while recording was off

  Time& operator[](Activity activity) { return by_activity[static_cast<size_t>(activity)]; }
  Time operator[](Activity activity) const { return by_activity[static_cast<size_t>(activity)]; }

  Time useful() const { return (*this)[Activity::useful]; }
  Time mpi() const { return (*this)[Activity::mpi] + (*this)[Activity::mpi_setup]; }
  Time openmp() const {
    return (*this)[Activity::openmp_wait] + (*this)[Activity::openmp_idle] +
           (*this)[Activity::openmp_overhead];
  }
  Time locks() const { return (*this)[Activity::lock_wait]; }
  Time other_waits() const {
    return (*this)[Activity::barrier_wait] + (*this)[Activity::other_wait];
  }
  Time recorded() const { return useful() + mpi() + openmp() + locks() + other_waits(); }

  // The time in which there was work to do, whether it could be done or not.
  Time busy() const {
    return recorded() - (*this)[Activity::other_wait] - (*this)[Activity::mpi_setup];
  }

  void add(const TimeSplit& other) {
    for (size_t i = 0; i < by_activity.size(); ++i) by_activity[i] += other.by_activity[i];
    paused += other.paused;
  }
};

struct RegionTotals {
  reader::RegionIndex region = 0;
  uint32_t threads = 0;
  uint64_t count = 0;
  Time total = 0;  // A call inside another call of the same region adds nothing.
  Time self = 0;
  Time longest_thread = 0;  // the largest total of one thread
  uint64_t unfinished = 0;
  Counts counters;

  void add(const RegionTotals& other) {
    threads += other.threads;
    count += other.count;
    total += other.total;
    self += other.self;
    longest_thread = std::max(longest_thread, other.longest_thread);
    unfinished += other.unfinished;
    counters.add(other.counters);
  }
};

// The values that were given one label. A progress point counts as the value 1.
struct ValueTotals {
  uint64_t count = 0;
  int64_t min = INT64_MAX, max = INT64_MIN;
  double sum = 0;

  void add(const ValueTotals& other) {
    count += other.count;
    min = std::min(min, other.min);
    max = std::max(max, other.max);
    sum += other.sum;
  }
};

// 0 if there is no whole.
inline double percent(double part, double whole) { return whole > 0 ? 100 * part / whole : 0; }

}  // namespace lifeline::analysis
