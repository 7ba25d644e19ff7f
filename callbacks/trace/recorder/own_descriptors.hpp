// A new descriptor takes the lowest free number. However briefly we held it, another thread's
// `open` would get a wrong number, or its `dup2` would have us close the program's file.
#pragma once

namespace lifeline::trace {

bool run_with_own_descriptors(void (*work)(void*), void* argument);

// Calls `work` where the program sees none of the descriptors that it opens: if there are other
// threads, on a brief one with a table of its own. `work` may make raw system calls only, on a few
// hundred bytes of stack. False if there was no room for a thread.
template <class Work>
bool with_own_descriptors(Work work) {
  return run_with_own_descriptors([](void* erased) { (*static_cast<Work*>(erased))(); }, &work);
}

}  // namespace lifeline::trace
