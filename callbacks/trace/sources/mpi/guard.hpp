// Below MPI_THREAD_MULTIPLE the program itself lets one thread at a time into MPI, and so into our
// tables. Only above that do they need a lock.
#pragma once

#include "libmonitor/sys/futex.hpp"

namespace lifeline::trace::mpi {

[[gnu::visibility("hidden")]] inline constinit bool concurrent_calls = false;

// Guards every table of the MPI source. Never held across a call into the library.
class Guard {
 public:
  Guard() {
    if (concurrent_calls) lock_.lock();
  }
  ~Guard() {
    if (concurrent_calls) lock_.unlock();
  }
  Guard(const Guard&) = delete;
  Guard& operator=(const Guard&) = delete;

 private:
  static inline constinit sys::Lock lock_;
};

}  // namespace lifeline::trace::mpi
