// Turns a row of the table into the exported functions MPI_X and PMPI_X.
//
// The Fortran bindings of both families, and tools built on the profiling interface, end in one of
// those two. Only a thread's outermost call is recorded, so nothing is counted twice, and what the
// library does through its own interface stays out.
#pragma once

#include <boost/preprocessor/repetition/enum_params.hpp>
#include <boost/preprocessor/variadic/size.hpp>

#include "callbacks/trace/sources/mpi/handlers.hpp"
#include "libmonitor/sys/mpi_symbols.hpp"

namespace lifeline::trace::mpi {

enum Spelling : uint8_t { profiling_spelling, plain_spelling };

// What a row learns as the program runs.
struct RowCache {
  void* real[2];  // By spelling.
  std::atomic<RegionId> region;
};

// `frame` is the caller's stack pointer, which is lower in a nested call.
int dispatch(Word* arguments, const Row& row, RowCache& cache, Handler& handler, Spelling spelling,
             uintptr_t frame);

}  // namespace lifeline::trace::mpi

#define LIFELINE_MPI_SPELLING(symbol, name, spelling, handler, arity)           \
  LIFELINE_MPI_EXPORT(symbol, (BOOST_PP_ENUM_PARAMS(arity, Word a))) {          \
    Word arguments[arity]{BOOST_PP_ENUM_PARAMS(arity, a)};                      \
    return dispatch(arguments, name##_row, name##_cache, on::handler, spelling, \
                    reinterpret_cast<uintptr_t>(__builtin_dwarf_cfa()));        \
  }

#define LIFELINE_MPI_ROW(name, large_counts, kind, handler, ...)           \
  static constexpr Row name##_row{                                         \
      "PMPI_" #name, RegionKind::mpi_##kind, large_counts, {__VA_ARGS__}}; \
  static_assert(name##_row.arity <= max_arity);                            \
  static constinit RowCache name##_cache{};                                \
  LIFELINE_MPI_SPELLING(MPI_##name, name, plain_spelling, handler,         \
                        BOOST_PP_VARIADIC_SIZE(__VA_ARGS__))               \
  LIFELINE_MPI_SPELLING(PMPI_##name, name, profiling_spelling, handler,    \
                        BOOST_PP_VARIADIC_SIZE(__VA_ARGS__))
