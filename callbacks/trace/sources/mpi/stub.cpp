#include "callbacks/trace/sources/mpi/stub.hpp"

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

int dispatch(Word* arguments, const Row& row, Handler& handler, Spelling spelling,
             uintptr_t frame) {
  RowCache& cache = row_caches[row.number];
  void* const real = cache.function(row.profiling_name, spelling);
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
  const bool is_poll = row.kind == RegionKind::mpi_poll;
  const InCall in_call(frame, is_poll ? 0 : call.region);
  if (is_poll) return handler(call);
  const Scope scope(call.region);
  return decoding ? handler(call) : call.run();
}

}  // namespace lifeline::trace::mpi
