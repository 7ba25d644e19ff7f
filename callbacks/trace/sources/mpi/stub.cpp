#include "callbacks/trace/sources/mpi/stub.hpp"

#include "callbacks/trace/recorder/events.hpp"
#include "callbacks/trace/recorder/source.hpp"
#include "callbacks/trace/sources/mpi/thread.hpp"

namespace lifeline::trace::mpi {
namespace {

RegionId region_of(const Row& row, RowCache& cache) {
  RegionId region = cache.region.load(std::memory_order_relaxed);
  if (region == 0) [[unlikely]] {
    region = define_region(row.kind, row.name());
    cache.region.store(region, std::memory_order_relaxed);
  }
  return region;
}

}  // namespace

int dispatch(Word* arguments, const Row& row, RowCache& cache, Handler& handler, Spelling spelling,
             uintptr_t frame) {
  void* const real = sys::next_mpi_function(cache.real[spelling], row.profiling_name + spelling);
  if (real == nullptr) return sys::mpi_error_no_library;
  Call call(row, real, arguments);
  if (!observing(Source::mpi)) return call.run();

  if (thread.frame != 0) [[unlikely]] {
    // Libraries free their communicators in attribute callbacks, and the handles are used again.
    if (frame < thread.frame) return decoding && call.has(Arg::freed) ? handler(call) : call.run();
    // An error handler has thrown, or jumped, out of an earlier call.
    if (thread.region != 0) leave(thread.region);
  }

  call.region = region_of(row, cache);
  thread.frame = frame;
  int result;
  if (row.kind == RegionKind::mpi_poll) {
    thread.region = 0;
    result = handler(call);
  } else {
    thread.region = call.region;
    const Scope scope(call.region);
    result = decoding ? handler(call) : call.run();
  }
  thread.frame = 0;
  return result;
}

}  // namespace lifeline::trace::mpi
