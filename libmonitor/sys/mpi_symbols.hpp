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

// The next definition, be it another of ours or the library's; or null.
inline void* next_mpi_function(void*& cache, const char* name) {
  void* const found = monitor::detail::next(cache, name, LIFELINE_MPI_VERSION);
  return found != nullptr ? found : monitor::detail::next(cache, name, nullptr);
}

}  // namespace lifeline::sys
