// The loader binds every reference to a name of MPI to an override of ours, which calls the first
// library that defines the name. Where the program would have got something else, these correct it.
#pragma once

#include <cstddef>

namespace lifeline::core {

// A program with optional MPI support tests a weak reference. Where no library defines the
// function, this makes the reference null again. The first call is at start-up, with 0.
void clear_weak_mpi_references(size_t first_object);

size_t loaded_object_count();

// Whether the first MPI library came by dlopen, so that a later plugin may not see it.
bool has_private_mpi();

// After a dlopen that gave `handle` and added the objects from `first_object` on: if they have
// another MPI library than the first, binds them straight to it.
void bind_to_own_mpi(void* handle, size_t first_object);

}  // namespace lifeline::core
