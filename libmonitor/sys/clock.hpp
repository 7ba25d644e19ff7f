#pragma once

#include <cstdint>
#include <ctime>

namespace lifeline::sys {

inline constexpr int64_t nanoseconds_per_second = 1'000'000'000;

inline int64_t to_nanoseconds(const timespec& time) {
  return time.tv_sec * nanoseconds_per_second + time.tv_nsec;
}

inline timespec to_timespec(int64_t nanoseconds) {
  return {nanoseconds / nanoseconds_per_second, nanoseconds % nanoseconds_per_second};
}

inline int64_t now(clockid_t clock = CLOCK_MONOTONIC) {
  timespec time{};
  clock_gettime(clock, &time);
  return to_nanoseconds(time);
}

}  // namespace lifeline::sys
