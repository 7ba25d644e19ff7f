#pragma once

namespace lifeline::core {

// A program with optional MPI support tests a weak reference, and the loader has bound that to an
// override of ours. Where no library defines the function, this makes the reference null again.
void clear_weak_mpi_references();

}  // namespace lifeline::core
