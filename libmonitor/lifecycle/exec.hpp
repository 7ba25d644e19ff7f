// Replacing the process image.
#pragma once

#include "libmonitor/lifecycle/exit.hpp"
#include "libmonitor/lifecycle/signal_mask.hpp"

namespace lifeline::core {

// Whether an exec can succeed, as far as can be told without trying. Arguments as for execveat.
bool is_runnable(int folder, const char* path, int flags);

// The same for a name that execvp looks up.
bool is_runnable_on_path(const char* name);

// Makes the real call between the callbacks. A foreseeable failure causes none.
template <class Call>
int exec(const char* path, bool runnable, Call call) {
  const bool ended = runnable && end_process(Exit::by_exec(path));
  int result = 0;
  {
    const InheritableSignals as_the_program_set_them;
    result = call();
  }
  if (ended) resume_after_failed_exec();
  return result;
}

}  // namespace lifeline::core
