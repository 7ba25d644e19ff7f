// MPI libraries agree on names, and on little else. Nearly all follow one of two binary interfaces,
// which are stable, so no MPI is needed at build time.
#pragma once

#include <cstdint>

namespace lifeline::sys {

// A handle of either interface, as it travels in a register: a pointer, or an int.
using MpiHandle = uintptr_t;

enum class MpiFamily {
  unknown,  // Such as a serial stub library.
  open_mpi,
  mpich,  // Also Intel MPI, MVAPICH and Cray MPICH.
};

// What an override returns where no library defines the real function.
inline constexpr int mpi_error_no_library = 15;

inline constexpr MpiHandle mpich_comm_world = 0x44000000;

// Open MPI's predefined handles are addresses of variables, which the program may hold copies of.
// Their Fortran numbers lead to the right ones.
inline constexpr int open_mpi_fortran_comm_world = 0;

}  // namespace lifeline::sys
