// Turns a row of the table into the exported functions MPI_X and PMPI_X.
//
// The Fortran bindings of both families, and tools built on the profiling interface, end in one of
// those two. Only a thread's outermost call is recorded, so nothing is counted twice, and what the
// library does through its own interface stays out.
#pragma once

#include <boost/preprocessor/repetition/enum_params.hpp>
#include <boost/preprocessor/variadic/size.hpp>

#include "callbacks/trace/recorder/source.hpp"
#include "callbacks/trace/sources/mpi/completion.hpp"
#include "libmonitor/sys/mpi_symbols.hpp"

namespace lifeline::trace::mpi {

enum Spelling : uint8_t { profiling_spelling, plain_spelling };

// What a row learns as the program runs.
struct RowCache {
  std::atomic<void*> real[2];  // By spelling.
  std::atomic<RegionId> region;

  // Null if no library defines it.
  void* function(const char* profiling_name, Spelling spelling) {
    void* found = real[spelling].load(std::memory_order_relaxed);
    if (found == nullptr) [[unlikely]] {
      real[spelling] = found = sys::next_mpi_function(this, profiling_name + spelling);
    }
    return found;
  }
};

// By the row's number. The one after the last row's is MPI_Pcontrol's.
inline constexpr size_t max_rows = 400;
[[gnu::visibility("hidden")]] inline constinit RowCache row_caches[max_rows + 1]{};

// `frame` is the caller's stack pointer, which is lower in a nested call.
int dispatch(Word* arguments, const Row& row, Handler& handler, Spelling spelling, uintptr_t frame);

// Marks the thread's outermost call, and its region if that is open.
class InCall {
 public:
  InCall(uintptr_t frame, RegionId region) {
    thread.frame = frame;
    thread.region = region;
  }
  ~InCall() { thread.frame = 0; }
  InCall(const InCall&) = delete;
  InCall& operator=(const InCall&) = delete;
};

// The usual poll is a copy of its handler for its own row, with no call but the library's.
template <const Row& row, Handler& handler, class... Words>
[[gnu::always_inline]] inline int run_stub(Spelling spelling, void* frame, Words... words) {
  const auto caller = reinterpret_cast<uintptr_t>(frame);
  if constexpr (row.kind == RegionKind::mpi_poll) {
    RowCache& cache = row_caches[row.number];
    Word arguments[]{words...};
    Call call(row, cache.real[spelling].load(std::memory_order_relaxed), arguments);
    call.region = cache.region.load(std::memory_order_relaxed);
    if (call.has_function() && call.region != 0 && thread.frame == 0 && observing(Source::mpi))
        [[likely]] {
      const InCall in_call(caller, 0);
      return handler(call);
    }
  }
  Word arguments[]{words...};
  return dispatch(arguments, row, handler, spelling, caller);
}

}  // namespace lifeline::trace::mpi

#define LIFELINE_MPI_SPELLING(symbol, name, spelling, handler, arity)         \
  LIFELINE_MPI_EXPORT(symbol, (BOOST_PP_ENUM_PARAMS(arity, Word a))) {        \
    return run_stub<name##_row, on::handler>(spelling, __builtin_dwarf_cfa(), \
                                             BOOST_PP_ENUM_PARAMS(arity, a)); \
  }

#define LIFELINE_MPI_ROW(name, large_counts, kind, handler, ...)                        \
  static constexpr Row name##_row{                                                      \
      __COUNTER__, "PMPI_" #name, RegionKind::mpi_##kind, large_counts, {__VA_ARGS__}}; \
  static_assert(name##_row.arity <= max_arity && name##_row.number < max_rows);         \
  LIFELINE_MPI_SPELLING(MPI_##name, name, plain_spelling, handler,                      \
                        BOOST_PP_VARIADIC_SIZE(__VA_ARGS__))                            \
  LIFELINE_MPI_SPELLING(PMPI_##name, name, profiling_spelling, handler,                 \
                        BOOST_PP_VARIADIC_SIZE(__VA_ARGS__))
