#pragma once

#include <vector>

#include "tools/monitor-trace/reader/visitor.hpp"

namespace lifeline::reader {

// Turns one thread's Enter and Leave records, which need not pair up or nest, into calls that do.
// While it is hidden it follows the records but tells the visitor nothing.
template <class ThreadVisitor>
class CallStack {
 public:
  CallStack(const Process& process, ThreadVisitor& visitor)
      : visitor_(visitor), open_(process.regions.size()) {}

  bool shown() const { return shown_; }
  Call* innermost() { return calls_.empty() ? nullptr : &calls_.back(); }

  [[gnu::always_inline]] void enter(const LocalRegion& region, Time now) {
    if (calls_.size() == max_depth) [[unlikely]]
      close_all(now, Exit::unfinished);
    push({now, 0, region.region, region.first_id, 0, region.kind,
          nested_activity(activity_, region.kind, region.activity), false, false});
  }

  [[gnu::always_inline]] void leave(const LocalRegion& region, Time now) {
    if (!calls_.empty() && calls_.back().local_id == region.first_id) [[likely]] {
      pop(now, Exit::left);
    } else if (open_[region.first_id] != 0) {
      leave_outer(region, now);
    }
  }

  void close_all(Time now, Exit exit) {
    while (!calls_.empty()) pop(now, exit);
  }

  // The open calls are shown as if they began now.
  void show(Time now) {
    std::vector<Call> open = calls_;
    close_all(now, Exit::cut);
    shown_ = true;
    for (Call& call : open) restart(call, now);
  }

  void hide() { shown_ = false; }

 private:
  // Both bound the cost of a program that begins regions and never ends them.
  static constexpr size_t max_depth = 1 << 20;
  static constexpr size_t max_splits = 64;

  [[gnu::always_inline]] void push(const Call& opened) {
    Call& call = calls_.emplace_back(opened);
    call.recursive = open_[call.local_id]++ != 0;
    if (shown_) visitor_.enter(call);
    turn_to(call.activity, call.begin);
  }

  [[gnu::always_inline]] void pop(Time now, Exit exit) {
    const Call& call = calls_.back();
    if (shown_) visitor_.leave(call, now, exit);
    --open_[call.local_id];
    const Time duration = now - call.begin;
    calls_.pop_back();
    if (calls_.empty()) return turn_to(Activity::useful, now);
    calls_.back().inner += duration;
    turn_to(calls_.back().activity, now);
  }

  [[gnu::always_inline]] void turn_to(Activity activity, Time now) {
    if (activity == activity_) [[likely]]
      return;
    activity_ = activity;
    if (shown_) visitor_.change_activity(activity, now);
  }

  void restart(Call call, Time now) {
    call.begin = now;
    call.inner = 0;
    push(call);
  }

  // A longjmp leaves functions, and waits too. Only annotations can really overlap.
  [[gnu::noinline]] void leave_outer(const LocalRegion& region, Time now) {
    std::vector<Call> overlapping;
    while (calls_.back().local_id != region.first_id) {
      const bool outlives =
          region.kind == RegionKind::annotation || calls_.back().kind == RegionKind::annotation;
      const bool split = outlives && overlapping.size() < max_splits;
      if (split) overlapping.push_back(calls_.back());
      pop(now, split ? Exit::split : outlives ? Exit::unfinished : Exit::left);
    }
    pop(now, Exit::left);
    for (; !overlapping.empty(); overlapping.pop_back()) {
      overlapping.back().resumed = true;
      restart(overlapping.back(), now);
    }
  }

  ThreadVisitor& visitor_;
  std::vector<Call> calls_;
  std::vector<uint32_t> open_;  // how many of the calls have each local id
  Activity activity_ = Activity::useful;
  bool shown_ = false;
};

}  // namespace lifeline::reader
