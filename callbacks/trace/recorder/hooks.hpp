// Runs the sources' hooks, which the linker has gathered in one section.
#pragma once

#include "callbacks/trace/recorder/source.hpp"
#include "libmonitor/sys/cleanup.hpp"

extern "C" {
[[gnu::visibility("hidden")]] extern lifeline::trace::SourceHooks __start_lifeline_hooks[];
[[gnu::visibility("hidden")]] extern lifeline::trace::SourceHooks __stop_lifeline_hooks[];
}

namespace lifeline::trace {

// A handler of the program may jump out of a callback, and the thread must then be observed again.
class InHooks {
  struct Restore {
    unsigned depth = this_thread.unobserved;

    void operator()() const { this_thread.unobserved = depth; }
  };
  sys::IfLeft<Restore> left_{{}};
  Unobserved unobserved_;
};

template <class... Arguments>
void run_hooks(void (*SourceHooks::*hook)(Arguments...), Arguments... arguments) {
  const InHooks in_hooks;
  for (SourceHooks* source = __start_lifeline_hooks; source != __stop_lifeline_hooks; ++source) {
    if (source->*hook != nullptr) (source->*hook)(arguments...);
  }
}

inline void run_hooks_in_reverse(void (*SourceHooks::*hook)()) {
  const InHooks in_hooks;
  for (SourceHooks* source = __stop_lifeline_hooks; source-- != __start_lifeline_hooks;) {
    if (source->*hook != nullptr) (source->*hook)();
  }
}

}  // namespace lifeline::trace
