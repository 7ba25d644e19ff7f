#pragma once

#include <span>
#include <string_view>

namespace lifeline::trace {

struct Replacement {
  std::string_view name;
  void* function;
};

// Loads a second copy of a loaded library. The copy has its own state, the program cannot find it,
// and its calls of the functions named here come to us. Returns its handle, or null.
void* load_private_copy(void* library, std::span<const Replacement> replacements);

}  // namespace lifeline::trace
