// What a source needs besides events.hpp and regions.hpp: whether to record, and when to set up.
#pragma once

#include "callbacks/trace/recorder/slot.hpp"

namespace lifeline::trace {

// In the order of the `sources` option's choices.
enum class Source : unsigned { regions, functions, pthread, openmp, mpi };

// Empty until the recorder has started, and for good if it could not.
[[gnu::visibility("hidden")]] inline constinit unsigned enabled_sources = 0;

inline bool enabled(Source source) {
  return (enabled_sources >> static_cast<unsigned>(source) & 1) != 0;
}

// Whether a wrapper should record this call: not if the tracer itself is behind it.
inline bool observing(Source source) { return enabled(source) && this_thread.unobserved == 0; }

// The recorder starts with the process's first callback. A source that can have something to record
// before that calls this first. False if this process is not traced.
bool ensure_started();

// Surrounds the tracer's own calls into libraries that may take locks, such as PAPI.
class Unobserved {
 public:
  Unobserved() { ++this_thread.unobserved; }
  ~Unobserved() { --this_thread.unobserved; }
  Unobserved(const Unobserved&) = delete;
  Unobserved& operator=(const Unobserved&) = delete;
};

// Puts a line in the report's notes. `warn` also prints it on standard error.
void note(std::string_view text);
void warn(std::string_view text);

// All are optional, run Unobserved, and may record. They run only in a process that is traced.
struct alignas(8) SourceHooks {
  // Once per program, maybe before any constructor or in a signal handler: only read settings.
  void (*configure)() = nullptr;
  // From init_process, where it is safe to load libraries unless `forked`. A fork child has a new
  // file that already holds the regions and modules; a source repeats its own definitions.
  void (*process_begin)(bool forked) = nullptr;
  // On each thread, the first one included (after `process_begin`, so also in a fork child).
  void (*thread_begin)() = nullptr;
  // On each thread that had `thread_begin`; maybe in a signal handler.
  void (*thread_end)() = nullptr;
  // After every `thread_end`; maybe in a signal handler. If an exec then fails, `process_begin` and
  // `thread_begin` come again.
  void (*process_end)() = nullptr;
  void (*before_thread_create)() = nullptr;
  // After a library was loaded or unloaded; see modules.hpp.
  void (*modules_changed)() = nullptr;
  // Just after MPI_Init, and just before MPI_Finalize.
  void (*mpi_begin)() = nullptr;
  void (*mpi_end)() = nullptr;
};

}  // namespace lifeline::trace

// LIFELINE_SOURCE_HOOKS(samples, .thread_begin = start_timer, .thread_end = stop_timer);
// Begin hooks run in link order, end hooks in reverse.
#define LIFELINE_SOURCE_HOOKS(name, ...)                                           \
  [[gnu::used, gnu::retain, gnu::section("lifeline_hooks"),                        \
    gnu::aligned(8)]] static constinit lifeline::trace::SourceHooks name##_hooks { \
    __VA_ARGS__                                                                    \
  }
