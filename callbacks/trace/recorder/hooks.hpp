// Runs the sources' hooks, which the linker has gathered in one section.
#pragma once

#include "callbacks/trace/recorder/source.hpp"

extern "C" {
[[gnu::visibility("hidden")]] extern lifeline::trace::SourceHooks __start_lifeline_hooks[];
[[gnu::visibility("hidden")]] extern lifeline::trace::SourceHooks __stop_lifeline_hooks[];
}

namespace lifeline::trace {

template <class... Arguments>
void run_hooks(void (*SourceHooks::*hook)(Arguments...), Arguments... arguments) {
  const Unobserved unobserved;
  for (SourceHooks* source = __start_lifeline_hooks; source != __stop_lifeline_hooks; ++source) {
    if (source->*hook != nullptr) (source->*hook)(arguments...);
  }
}

inline void run_hooks_in_reverse(void (*SourceHooks::*hook)()) {
  const Unobserved unobserved;
  for (SourceHooks* source = __stop_lifeline_hooks; source-- != __start_lifeline_hooks;) {
    if (source->*hook != nullptr) (source->*hook)();
  }
}

}  // namespace lifeline::trace
