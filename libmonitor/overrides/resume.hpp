// Any signal handler makes these waits fail with EINTR, whatever SA_RESTART says. When only
// handlers of ours ran, the wait goes on for the time that is left. A row of the table says which
// of the function's arguments are its timeout and its mask, and how it reports the interruption.
#pragma once

#include <algorithm>
#include <tuple>

#include "libmonitor/lifecycle/signal_mask.hpp"
#include "libmonitor/sys/clock.hpp"

namespace lifeline::core {

inline bool sets_errno(long result) { return result == -1 && errno == EINTR; }

template <long value>
bool returns(long result) {
  return result == value;
}

// A relative timeout: an int of milliseconds, a useconds_t, or a pointer to a timespec.
template <size_t index>
class Timeout {
 public:
  explicit Timeout(auto& arguments, clockid_t clock = CLOCK_MONOTONIC) : clock_(clock) {
    if (runs_out(std::get<index>(arguments))) last_ = sys::now(clock_);
  }

  void before_resuming(auto& arguments) {
    auto& timeout = std::get<index>(arguments);
    if (runs_out(timeout)) shorten(timeout);
  }

 private:
  static bool runs_out(int milliseconds) { return milliseconds > 0; }
  static bool runs_out(useconds_t microseconds) { return microseconds > 0; }
  static bool runs_out(const timespec* time) { return time != nullptr; }

  // Whole units that have passed. The fraction is kept for next time, so the wait never ends early.
  int64_t take_elapsed(int64_t unit) {
    const int64_t units = (sys::now(clock_) - last_) / unit;
    last_ += units * unit;
    return units;
  }

  void shorten(int& milliseconds) {
    milliseconds -= std::min<int64_t>(milliseconds, take_elapsed(1'000'000));
  }
  void shorten(useconds_t& microseconds) {
    microseconds -= std::min<int64_t>(microseconds, take_elapsed(1'000));
  }
  void shorten(const timespec*& time) {
    const timespec elapsed = sys::to_timespec(take_elapsed(1));
    left_ = {time->tv_sec - elapsed.tv_sec, time->tv_nsec - elapsed.tv_nsec};
    if (left_.tv_nsec < 0) left_ = {left_.tv_sec - 1, left_.tv_nsec + sys::nanoseconds_per_second};
    if (left_.tv_sec < 0) left_ = {};
    time = &left_;
  }

  clockid_t clock_;
  int64_t last_ = 0;
  timespec left_{};
};

// Where a sleep reports the time left. It may be the request itself, so it is written only at last.
template <size_t index>
class Remainder {
 public:
  explicit Remainder(auto& arguments) : programs_(std::get<index>(arguments)) {
    if (programs_ != nullptr) std::get<index>(arguments) = &ours_;
  }
  ~Remainder() {
    if (ours_.tv_nsec != unwritten) *programs_ = ours_;
  }
  Remainder(const Remainder&) = delete;
  Remainder& operator=(const Remainder&) = delete;

  void before_resuming(auto& /*arguments*/) { ours_.tv_nsec = unwritten; }

 private:
  static constexpr long unwritten = -1;
  timespec* programs_;
  timespec ours_{0, unwritten};
};

template <size_t index>
struct Mask : MaskDuringWait {
  explicit Mask(auto& arguments) : MaskDuringWait(std::get<index>(arguments)) {}
  void before_resuming(auto& /*arguments*/) {}
};

template <class... Parts>
struct AllParts : Parts... {
  explicit AllParts([[maybe_unused]] auto& arguments) : Parts(arguments)... {}
  void before_resuming([[maybe_unused]] auto& arguments) {
    (Parts::before_resuming(arguments), ...);
  }
};

// Tells whose handlers have run on this thread since it was made.
class HandlerWatch {
 public:
  HandlerWatch() { std::atomic_signal_fence(std::memory_order_seq_cst); }

  bool saw_only_ours() const {
    std::atomic_signal_fence(std::memory_order_seq_cst);
    return local.own_signals != own_ && local.program_signals == programs_;
  }

 private:
  uint16_t own_ = local.own_signals;
  uint16_t programs_ = local.program_signals;
};

template <bool (*was_interrupted)(long), class... Parts>
auto resumes(auto call, auto... given) {
  std::tuple arguments{given...};
  AllParts<Parts...> parts(arguments);
  const int errno_before = errno;
  for (;;) {
    const HandlerWatch handlers;
    const auto result = std::apply(call, arguments);
    if (!was_interrupted(result) || !handlers.saw_only_ours()) return result;
    errno = errno_before;
    parts.before_resuming(arguments);
  }
}

}  // namespace lifeline::core
