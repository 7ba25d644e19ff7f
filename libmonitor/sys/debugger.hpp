#pragma once

#include "libmonitor/sys/small_file.hpp"

namespace lifeline::sys {

// A debugger stops the program at most signals, so we then choose ones that it passes on silently.
// This takes a descriptor for a moment: ask while the process has one thread.
inline bool has_debugger() {
  char buffer[256];
  const std::string_view status = read_small_file("/proc/self/status", buffer);
  constexpr std::string_view label = "\nTracerPid:\t";
  const size_t place = status.find(label);
  return place != status.npos && place + label.size() < status.size() &&
         status[place + label.size()] != '0';
}

}  // namespace lifeline::sys
