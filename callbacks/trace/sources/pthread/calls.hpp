// The four things that a pthread call can do: acquire, wait, release and try. Each takes the call,
// the real function and its arguments, of which the first is the object.
#pragma once

#include <cerrno>

#include "callbacks/trace/sources/blocking.hpp"
#include "callbacks/trace/sources/pthread/waits.hpp"

namespace lifeline::trace::pthread {

// One test of this keeps recording and the hooks off the path of a free lock.
enum class Mode : uint8_t { off, waits, detailed };
[[gnu::visibility("hidden")]] inline constinit Mode mode = Mode::off;

// Holds for the results of all families, since each has 0 for success.
constexpr bool succeeded(int result) { return result == 0 || result == EOWNERDEAD; }

// glibc's lock word is 1 in a plain mutex that is held and that nobody sleeps on.
inline bool may_have_sleepers(const void* mutex) {
  return __atomic_load_n(&static_cast<const pthread_mutex_t*>(mutex)->__data.__lock,
                         __ATOMIC_RELAXED) != 1;
}

// A barrier's last thread gets another result than 0, and rightly counts as not having waited.
template <class... Arguments>
[[gnu::noinline]] int block(Call call, bool hooked, int (*real)(Arguments...),
                            Arguments... arguments) {
  Wait wait(call, address_of(arguments...), hooked);
  const int result = real(arguments...);
  wait.end(succeeded(result));
  return result;
}

template <class... Arguments>
[[gnu::always_inline]] inline int wait(Call call, int (*real)(Arguments...),
                                       Arguments... arguments) {
  if (mode == Mode::off) return real(arguments...);
  return block(call, begin_blocking(call.site), real, arguments...);
}

template <auto attempt, class... Arguments>
[[gnu::noinline]] int acquire_in_detail(Call call, int (*real)(Arguments...),
                                        Arguments... arguments) {
  const bool hooked = begin_blocking({call.site, [](const void*) { return false; }, nullptr});
  const int result = attempt(arguments...);
  if (result == EBUSY) return block(call, hooked, real, arguments...);
  if (hooked) end_blocking(false);
  if (recording_operations(call)) record_operation(call, address_of(arguments...), now());
  return succeeded(result) ? result : real(arguments...);
}

// `attempt` takes the object if it is free, and is EBUSY if the real call would block. Any other
// failure is left to the real call to report.
template <auto attempt, class... Arguments>
[[gnu::always_inline]] inline int acquire(Call call, int (*real)(Arguments...),
                                          Arguments... arguments) {
  if (mode == Mode::waits) [[likely]] {
    const int result = attempt(arguments...);
    if (succeeded(result)) [[likely]] {
      return result;
    }
    if (result == EBUSY) return block(call, false, real, arguments...);
  } else if (mode == Mode::detailed) {
    return acquire_in_detail<attempt>(call, real, arguments...);
  }
  return real(arguments...);
}

// Timed before the call, so that a release precedes the next owner's acquisition, and written after
// it, so that the lock is not held for longer.
template <class... Arguments>
[[gnu::noinline]] int operate(Call call, int (*real)(Arguments...), Arguments... arguments) {
  if (!recording_operations(call)) return real(arguments...);
  const Ticks time = now();
  const int result = real(arguments...);
  record_operation(call, address_of(arguments...), time);
  return result;
}

template <bool (*wakes)(const void*), class Object>
[[gnu::noinline]] int release_in_detail(Call call, int (*real)(Object), Object object) {
  const Waking waking({call.site, wakes, reinterpret_cast<const void*>(address_of(object))});
  return operate(call, real, object);
}

// `wakes` tells from the object whether a thread may be waiting for this.
template <bool (*wakes)(const void*) = nullptr, class Object>
[[gnu::always_inline]] inline int release(Call call, int (*real)(Object), Object object) {
  if (mode == Mode::detailed) [[unlikely]] {
    return release_in_detail<wakes>(call, real, object);
  }
  return real(object);
}

template <class... Arguments>
[[gnu::always_inline]] inline int try_only(Call call, int (*real)(Arguments...),
                                           Arguments... arguments) {
  if (mode == Mode::detailed) [[unlikely]] {
    return operate(call, real, arguments...);
  }
  return real(arguments...);
}

}  // namespace lifeline::trace::pthread
