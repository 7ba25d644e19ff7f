// PAPI opens a descriptor for each counter and thread. These stand in for its `syscall` and
// `close`, so that those descriptors are out of the program's way, and outlive neither an exec nor
// a fork.
#pragma once

#include <cstddef>

namespace lifeline::trace::papi {

// Closes what a fork child has inherited. Returns how many descriptors PAPI may have at once.
size_t begin_descriptors();

long system_call(long number, long a, long b, long c, long d, long e, long f);
int close_descriptor(int descriptor);

}  // namespace lifeline::trace::papi
