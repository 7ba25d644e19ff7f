#pragma once

#include <atomic>
#include <cstddef>

#include "libmonitor/sys/free_list.hpp"

namespace lifeline::sys {

// Roomy stacks for work that the program's own may be too small for. A stack is borrowed for one
// call, so there are only as many as there were calls at once.
//
// The kernel judges by the stack pointer whether an alternate signal stack is in use. A caller that
// may be running on one must keep SA_ONSTACK signals out, or their frames overwrite its own.
class StackPool {
 public:
  static constexpr size_t stack_size = 1 << 20;

  // Calls `work` on a borrowed stack, or where it is if no memory is left.
  template <class Work>
  void run(Work work) {
    run_function([](void* erased) { (*static_cast<Work*>(erased))(); }, &work);
  }

 private:
  // Lies at the top of its stack.
  struct alignas(64) Stack {
    std::atomic<Stack*> next_free{nullptr};
  };

  static Stack* map_stack();
  void run_function(void (*function)(void*), void* argument);

  FreeList<Stack> spare_;
};

}  // namespace lifeline::sys
