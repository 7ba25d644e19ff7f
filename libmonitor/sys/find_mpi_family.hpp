#pragma once

#include "libmonitor/sys/loaded_objects.hpp"
#include "libmonitor/sys/mpi_family.hpp"

namespace lifeline::sys {

// The family of the library that holds this PMPI_Initialized, told by a function that only one
// family has. Each may be null. Unknown unless that library is running: a stub may have taken the
// call of MPI_Init.
inline MpiFamily find_mpi_family(void* initialized, const void* ompi_mpi_init,
                                 const void* mpir_dup_fn) {
  int flag = 0;
  if (initialized != nullptr) reinterpret_cast<int (*)(int*)>(initialized)(&flag);
  if (flag == 0) return MpiFamily::unknown;

  MpiFamily family = MpiFamily::unknown;
  for_each_object([&](const dl_phdr_info& object) {
    if (!contains(object, initialized)) return false;
    if (contains(object, ompi_mpi_init)) family = MpiFamily::open_mpi;
    if (contains(object, mpir_dup_fn)) family = MpiFamily::mpich;
    return true;
  });
  return family;
}

}  // namespace lifeline::sys
