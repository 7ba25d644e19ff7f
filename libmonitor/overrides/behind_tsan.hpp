// A ThreadSanitizer that is linked into the executable, as Clang's is, calls our pthread_create
// with a start routine of its own. Until that has run, the thread's first malloc crashes. So our
// trampoline must go inside it, in the place of the program's routine.
#pragma once

#include <cstdint>

#include "libmonitor/lifecycle/creation.hpp"
#include "libmonitor/lifecycle/state.hpp"

extern "C" __attribute__((weak, visibility("default"))) void __tsan_init();

namespace lifeline::core {

inline bool is_behind_tsan() {
  return !is_archive && __tsan_init != nullptr &&
         monitor_next_function(&process, "__tsan_init", nullptr) == nullptr;
}

inline int create_behind_tsan(PthreadCreate* real, void* call_site, pthread_t* handle,
                              const pthread_attr_t* attributes, StartRoutine* routine,
                              void* argument) {
  // How the argument of that routine begins. It lies in the caller's frame.
  struct ProgramStart {
    StartRoutine* routine;
    void* argument;
  };
  // Stands in for the handle, which create_thread only passes on.
  struct Request {
    pthread_t placeholder;
    PthreadCreate* real;
    pthread_t* handle;
    StartRoutine* routine;
    ProgramStart* start;
  } request{{}, real, handle, routine, static_cast<ProgramStart*>(argument)};

  constexpr uintptr_t frame_reach = 4096;
  const bool is_tsans_own_thread =
      reinterpret_cast<uintptr_t>(argument) - reinterpret_cast<uintptr_t>(&request) > frame_reach;
  if (is_tsans_own_thread) return real(handle, attributes, routine, argument);

  const auto create = [](pthread_t* placeholder, const pthread_attr_t* chosen,
                         StartRoutine* trampoline, void* thread) {
    const Request& given = *reinterpret_cast<Request*>(placeholder);
    *given.start = {trampoline, thread};
    return given.real(given.handle, chosen, given.routine, given.start);
  };
  return create_thread(create, call_site, &request.placeholder, attributes, request.start->routine,
                       request.start->argument);
}

}  // namespace lifeline::core
