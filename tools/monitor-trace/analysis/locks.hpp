#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "tools/monitor-trace/analysis/totals.hpp"
#include "tools/monitor-trace/reader/visitor.hpp"

namespace lifeline::analysis {

struct WaitTotals {
  uint64_t waits = 0;
  uint64_t operations = 0;  // those that did not block
  Time time = 0;
  Time longest = 0;
  uint64_t unfinished = 0;

  void add(const WaitTotals& other) {
    waits += other.waits;
    operations += other.operations;
    time += other.time;
    unfinished += other.unfinished;
    longest = std::max(longest, other.longest);
  }
};

struct LockSite {
  reader::Code code;  // inside the call instruction; offset 0 if unknown
  reader::RegionIndex region;
  WaitTotals totals;
};

// A lock, or another object that threads wait on. A variable is one object in all processes.
struct Lock {
  // Stands for all the objects that were too many to tell apart.
  static constexpr uint64_t many = UINT64_MAX;

  uint32_t process;  // the first that used it
  uint64_t address;  // there; 0 for OpenMP's unnamed critical section
  reader::Code variable;
  WaitTotals totals;
  std::vector<LockSite> sites;  // longest wait first
};

struct Locks {
  std::vector<Lock> locks;   // longest wait first
  std::vector<Lock> others;  // condition variables, barriers, semaphores and threads
};

// Adds up one worker's waits by object and call site.
class LockCollector {
 public:
  struct Use {
    uint64_t object = 0, site = 0;
    format::Ticks when = 0;
  };

  void add(const reader::Process& process, const reader::Call& call, const Use& use, Time duration,
           reader::Exit exit);

  static Locks merge(const std::vector<const LockCollector*>& collectors);

 private:
  struct Key {
    uint64_t object, site;
    uint32_t process;
    reader::RegionIndex region;

    bool operator==(const Key&) const = default;
  };

  struct Hash {
    size_t operator()(const Key& key) const {
      return (key.object * 0x9e3779b97f4a7c15 + key.site + key.region) * 31 + key.process;
    }
  };

  struct Entry {
    reader::Code variable, site;
    bool is_lock;
    WaitTotals totals;
  };

  std::unordered_map<Key, Entry, Hash> entries_;
};

}  // namespace lifeline::analysis
