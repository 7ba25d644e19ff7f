// The recorder's own memory. Each of these gives null, or an empty text, when none is left.
#pragma once

#include <cstring>
#include <new>
#include <string_view>

#include "libmonitor/sys/arena.hpp"
#include "libmonitor/sys/wiped_memory.hpp"

namespace lifeline::trace {

// A fork child inherits this, at whatever point other threads had reached: publish last.
[[gnu::visibility("hidden")]] inline constinit sys::Arena arena;

template <class T>
T* make(size_t extra_bytes = 0) {
  void* const place = arena.allocate(sizeof(T) + extra_bytes);
  return place != nullptr ? new (place) T() : nullptr;
}

// A zero byte follows the copy.
inline std::string_view keep(std::string_view text) {
  auto* const copy = static_cast<char*>(arena.allocate(text.size() + 1));
  if (copy == nullptr) return "";
  std::memcpy(copy, text.data(), text.size());
  return {copy, text.size()};
}

using sys::map_wiped_on_fork;

}  // namespace lifeline::trace
