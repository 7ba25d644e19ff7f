// MPI's start and end, in every spelling, for any library.
#include "libmonitor/lifecycle/mpi.hpp"

#include "libmonitor/overrides/shim.hpp"
#include "libmonitor/sys/mpi_symbols.hpp"

namespace lifeline::core {
namespace {

int pass(void* real, int (*policy)(const MpiCall&), void* a, void* b, void* c, void* d) {
  if (real == nullptr) return sys::mpi_error_no_library;
  const MpiCall call{reinterpret_cast<decltype(MpiCall::real)>(real), {a, b, c, d}};
  return is_active() ? policy(call) : call();
}

}  // namespace
}  // namespace lifeline::core

// Most programs have no MPI, and none has every spelling, so the archive's references are weak.
#ifdef MONITOR_STATIC
#define SPELLING(symbol, policy)                                                \
  extern "C" [[gnu::weak]] void __real_##symbol();                              \
  LIFELINE_OVERRIDE(int, symbol, (void* a, void* b, void* c, void* d)) {        \
    using namespace lifeline::core;                                             \
    return pass(reinterpret_cast<void*>(&__real_##symbol), policy, a, b, c, d); \
  }
#else
#define SPELLING(symbol, policy)                                                          \
  LIFELINE_MPI_EXPORT(symbol, (void* a, void* b, void* c, void* d)) {                     \
    using namespace lifeline::core;                                                       \
    return pass(lifeline::sys::next_mpi_function(&process, #symbol), policy, a, b, c, d); \
  }
#endif

#define C_SPELLINGS(name, policy) SPELLING(MPI_##name, policy) SPELLING(PMPI_##name, policy)

#define FORTRAN_SPELLINGS(lower, upper, policy) \
  SPELLING(lower, policy)                       \
  SPELLING(lower##_, policy)                    \
  SPELLING(lower##__, policy)                   \
  SPELLING(lower##_f08_, policy)                \
  SPELLING(upper, policy)

#define ALL_SPELLINGS(name, lower, upper, c_policy, fortran_policy) \
  C_SPELLINGS(name, c_policy)                                       \
  FORTRAN_SPELLINGS(mpi_##lower, MPI_##upper, fortran_policy)       \
  FORTRAN_SPELLINGS(pmpi_##lower, PMPI_##upper, fortran_policy)

// clang-format off
LIFELINE_TABLE_(ALL_SPELLINGS,
  (Init,        init,        INIT,        start_mpi_from_c, start_mpi_from_fortran)
  (Init_thread, init_thread, INIT_THREAD, start_mpi_from_c, start_mpi_from_fortran)
  (Finalize,    finalize,    FINALIZE,    finalize_mpi,     finalize_mpi))
// clang-format on

// The Fortran bindings call one of these.
C_SPELLINGS(Abort, abort_mpi)
