#pragma once

#include <atomic>
#include <map>
#include <vector>

#include "tools/monitor-trace/analysis/profile.hpp"

namespace lifeline::analysis {

// One worker's share of a Profile. It visits stream after stream. Derive from it, and call
// `finish_thread` in `end_thread`.
class alignas(64) Profiler : public reader::Visitor {
 public:
  Profiler(const reader::Run& run, const reader::Selection& selection,
           std::atomic<size_t>& thread_regions)
      : run_(run), selection_(selection), thread_regions_(thread_regions) {}

  void begin_thread(const reader::Thread& thread);
  // The result is good until the next thread begins.
  ThreadProfile& finish_thread(const reader::Thread& thread);
  void record(const format::RawRecord& record, Time now, reader::Call* innermost);
  void change_activity(Activity activity, Time now);

  [[gnu::always_inline]] void leave(const reader::Call& call, Time now, reader::Exit exit) {
    Sums& sums = sums_[call.local_id];
    if (sums.leaves++ == 0) [[unlikely]]
      entered_.push_back(call.local_id);
    const Time duration = now - call.begin;
    sums.self += duration - call.inner;
    sums.total += call.recursive ? 0 : duration;
    const bool plain = call.kind <= reader::RegionKind::function && call.mark == 0 &&
                       exit == reader::Exit::left && !call.resumed;
    if (!plain) leave_special(call, now, exit);
  }

  std::map<reader::RegionIndex, RegionTotals> regions;
  std::map<reader::RegionIndex, ValueTotals> values;
  std::map<uint32_t, reader::Interval> working;  // by process
  LockCollector locks;
  std::array<uint64_t, format::kind_limit> records{};

 private:
  // The current thread's figures for a region: those that every call changes, and the rest.
  struct Sums {
    uint64_t leaves = 0;
    Time total = 0, self = 0;
  };

  // What the facts have said of an open call. Call::mark is its place in `facts_`, from 1.
  struct Facts {
    std::optional<LockCollector::Use> lock;
    std::vector<uint64_t> counters_at_enter;
    uint64_t polls = 0;
    Time polled = 0;
  };

  Facts& facts_of(reader::Call& call);
  void leave_special(const reader::Call& call, Time now, reader::Exit exit);
  void apply(const Facts& facts, const reader::Call& call, Time duration, reader::Exit exit);
  void flush_regions();
  void settle_time();

  const reader::Run& run_;
  const reader::Selection& selection_;
  std::atomic<size_t>& thread_regions_;
  const reader::Process* process_ = nullptr;
  ThreadProfile thread_;
  Activity activity_ = Activity::useful;
  Time activity_since_ = 0;
  std::vector<Sums> sums_;           // by local id
  std::vector<RegionTotals> extra_;  // by local id; `count` corrects Sums::leaves
  std::vector<uint32_t> entered_;
  std::vector<Facts> facts_;
  std::vector<uint32_t> free_marks_;
  std::vector<uint64_t> counters_at_leave_;
  Time counters_read_at_ = 0;
  std::optional<Time> counters_used_at_;  // by a Leave, which after a longjmp ends several calls
};

}  // namespace lifeline::analysis
