// The callbacks around MPI's start and end. A call passes through several overrides, from Fortran
// to C or from MPI_ to PMPI_; only the first of them calls the clients.
#pragma once

namespace lifeline::core {

// The real function, with the program's arguments. None of them has more than four.
struct MpiCall {
  int (*real)(void*, void*, void*, void*);
  void* arguments[4];

  int operator()() const { return real(arguments[0], arguments[1], arguments[2], arguments[3]); }
};

int start_mpi_from_c(const MpiCall& call);
int start_mpi_from_fortran(const MpiCall& call);
int finalize_mpi(const MpiCall& call);
int abort_mpi(const MpiCall& call);

}  // namespace lifeline::core
