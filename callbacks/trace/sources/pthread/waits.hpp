// The records of calls on locks and other objects. OpenMP's locks use them too.
#pragma once

#include <pthread.h>

#include "callbacks/trace/recorder/clock.hpp"
#include "callbacks/trace/recorder/regions.hpp"
#include "callbacks/trace/recorder/source.hpp"

namespace lifeline::trace::pthread {

// A wrapped function's regions: for a call that blocks, and for one that does not.
struct Function {
  constexpr Function(RegionKind kind, const char* name)
      : wait(kind, name), operations(RegionKind::lock_operation, name) {}

  NamedRegion wait;
  RegionsByAddress operations;
};

// Small enough to be passed in registers.
struct Call {
  Function& function;
  const void* site;
};

inline format::Address address_of(auto object, auto...) {
  return reinterpret_cast<uintptr_t>(object);
}

// Calls from this code are the OpenMP runtime's way of waiting, which its own source records.
[[gnu::visibility("hidden")]] inline constinit std::atomic<uintptr_t> ignored_code_begin{0};
[[gnu::visibility("hidden")]] inline constinit std::atomic<uintptr_t> ignored_code_size{0};

inline bool is_ignored(const void* site) {
  return reinterpret_cast<uintptr_t>(site) - ignored_code_begin.load(std::memory_order_relaxed) <
         ignored_code_size.load(std::memory_order_relaxed);
}

[[gnu::visibility("hidden")]] inline constinit bool all_operations = false;

inline bool recording_operations(Call call) {
  return all_operations && observing(Source::pthread) && !is_ignored(call.site);
}

void record_operation(Call call, format::Address object, Ticks time);
void record_past_wait(Call call, format::Address object, Ticks begin, Ticks end);

// A call that blocks. It also ends if the thread is cancelled, or a signal handler jumps out.
// `hooked` is what `begin_blocking` returned.
class Wait {
 public:
  explicit Wait(bool hooked);  // Leaves no record.
  Wait(Call call, format::Address object, bool hooked);
  Wait(const Wait&) = delete;
  Wait& operator=(const Wait&) = delete;

  void end(bool waited);

 private:
  void close(bool waited) const;

  _pthread_cleanup_buffer cleanup_;
  RegionId region_ = 0;
  bool hooked_;
};

}  // namespace lifeline::trace::pthread
