// The libc functions behind the core's overrides.
#pragma once

#include <poll.h>
#include <spawn.h>

#include <csignal>
#include <cstdlib>
#include <monitor/interpose.hpp>
#include <type_traits>

namespace lifeline::core {

// The type of a libc function without the attributes of its declaration.
template <class Result, class... Parameters>
auto plain_pointer(Result (*function)(Parameters...)) -> Result (*)(Parameters...);

}  // namespace lifeline::core

#define LIFELINE_TYPE_OF(name) \
  std::remove_pointer_t<decltype(lifeline::core::plain_pointer(&::name))>

// Declares MONITOR_REAL(name) with the function type given last.
#ifdef MONITOR_STATIC
#define LIFELINE_DECLARE_REAL_AS(name, ...)                   \
  extern "C" std::type_identity_t<__VA_ARGS__> __real_##name; \
  inline auto monitor_next_##name() { return &__real_##name; }
#else
#define LIFELINE_DECLARE_REAL_AS(name, ...) MONITOR_DECLARE_NEXT_(name, #name, nullptr, __VA_ARGS__)
#endif

#define LIFELINE_DECLARE_REAL(name) LIFELINE_DECLARE_REAL_AS(name, LIFELINE_TYPE_OF(name))

// Those that the core also calls on its own account.
LIFELINE_DECLARE_REAL(abort)
LIFELINE_DECLARE_REAL(sigaction)
LIFELINE_DECLARE_REAL(pthread_sigmask)
LIFELINE_DECLARE_REAL(posix_spawn)
LIFELINE_DECLARE_REAL(ppoll)
