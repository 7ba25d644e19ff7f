#pragma once

#include <cstddef>

namespace lifeline::core {

// An environment whose LD_PRELOAD has lost the core and the clients, for a program that is to run
// unmonitored. The user's other preloads stay.
class UnmonitoredEnvironment {
 public:
  // How many bytes of scratch space, aligned for pointers, the constructor needs. The caller takes
  // them from its stack, which an exec from a vfork child does not leak.
  static size_t space_for(char* const* environment);

  UnmonitoredEnvironment(char* const* environment, void* space);

  char* const* get() const { return variables_; }

 private:
  char** variables_;
};

}  // namespace lifeline::core
