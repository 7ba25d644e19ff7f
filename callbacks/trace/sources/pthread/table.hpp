// Turns a row into a wrapper: the function's name, the kind of region for a call that blocks, what
// it does (see calls.hpp), and its parameters' types.
#pragma once

#include <monitor/interpose.hpp>

#include "callbacks/trace/sources/pthread/calls.hpp"
#include "callbacks/trace/sources/signature.hpp"

#define LIFELINE_PTHREAD_BODY(name, id, kind, action, ...)                                         \
  {                                                                                                \
    using namespace lifeline::trace;                                                               \
    static constinit pthread::Function function{RegionKind::kind, #name};                          \
    return pthread::action(pthread::Call{function, __builtin_return_address(0)}, MONITOR_REAL(id), \
                           LIFELINE_ARGUMENTS(__VA_ARGS__));                                       \
  }

#define LIFELINE_PTHREAD(name, kind, action, ...)                  \
  MONITOR_INTERPOSE(int, name, (LIFELINE_PARAMETERS(__VA_ARGS__))) \
  LIFELINE_PTHREAD_BODY(name, name, kind, action, __VA_ARGS__)

// On x86-64, programs from before glibc 2.3.2 have smaller condition variables, and other code.
#if defined(__x86_64__) && !defined(MONITOR_STATIC)
#define LIFELINE_PTHREAD_VERSION(name, id, at, version, kind, action, ...)                  \
  MONITOR_INTERPOSE_VERSION(int, name, (LIFELINE_PARAMETERS(__VA_ARGS__)), id, at, version) \
  LIFELINE_PTHREAD_BODY(name, id, kind, action, __VA_ARGS__)
#define LIFELINE_PTHREAD_CONDITION(name, ...)                                 \
  LIFELINE_PTHREAD_VERSION(name, name##_old, "@", "GLIBC_2.2.5", __VA_ARGS__) \
  LIFELINE_PTHREAD_VERSION(name, name##_new, "@@", "GLIBC_2.3.2", __VA_ARGS__)
#else
#define LIFELINE_PTHREAD_CONDITION LIFELINE_PTHREAD
#endif

namespace lifeline::trace::pthread {

using Deadline = const timespec*;

// Some calls refuse a bad deadline even if the object is free, so an attempt must not take it.
constexpr bool valid() { return true; }

constexpr bool valid(Deadline deadline) {
  return deadline == nullptr || (deadline->tv_nsec >= 0 && deadline->tv_nsec < 1'000'000'000);
}

constexpr bool valid(clockid_t clock, Deadline deadline) {
  return (clock == CLOCK_REALTIME || clock == CLOCK_MONOTONIC) && valid(deadline);
}

}  // namespace lifeline::trace::pthread
