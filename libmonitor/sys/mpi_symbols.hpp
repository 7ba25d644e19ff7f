// How a shared library of ours exports a name of MPI.
//
// A program without MPI must not find it through dlsym. So the symbol has the library's first
// version, but not as a default: the loader binds plain references to such a symbol, while dlsym
// and the static linker pass it over. The version script must begin with that version.
#pragma once

#include <monitor/interpose.hpp>

#include "libmonitor/sys/mpi_family.hpp"

#define LIFELINE_MPI_VERSION "LIFELINE_PRIVATE"

#define LIFELINE_MPI_EXPORT(symbol, parameters)                                        \
  __asm__(".symver monitor_versioned_" #symbol ", " #symbol "@" LIFELINE_MPI_VERSION); \
  MONITOR_DEFINE_SYMBOL_(int, symbol, parameters, "monitor_versioned_" #symbol)

namespace lifeline::sys {

// The definition after the object that holds `after`, be it another of ours or the library's; or
// null. It is good until the next dlclose.
inline void* next_mpi_function(const void* after, const char* name) {
  void* const found = monitor_next_function(after, name, LIFELINE_MPI_VERSION);
  return found != nullptr ? found : monitor_next_function(after, name, nullptr);
}

}  // namespace lifeline::sys
