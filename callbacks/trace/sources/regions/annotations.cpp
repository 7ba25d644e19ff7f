// The tracer's side of monitor/trace.h.

#include <monitor/trace.h>

#include "callbacks/trace/recorder/events.hpp"
#include "callbacks/trace/recorder/regions.hpp"
#include "callbacks/trace/recorder/source.hpp"
#include "callbacks/trace/sources/regions/progress.hpp"

namespace lifeline::trace {
namespace {

RegionId id_of(RegionKind kind, const char* name, unsigned* cache) {
  RegionId id = cache != nullptr ? __atomic_load_n(cache, __ATOMIC_RELAXED) : 0;
  if (id != 0) return id;
  id = define_region(kind, name != nullptr ? name : "(null)");
  if (cache != nullptr) __atomic_store_n(cache, id, __ATOMIC_RELAXED);
  return id;
}

template <class Record>
void reach(Point point, const char* name, unsigned* cache) {
  if (const PointListener listener = point_listener.load(std::memory_order_relaxed)) {
    listener(point, id_of(RegionKind::label, name, cache));
  } else if (enabled(Source::regions)) {
    emit(Record{id_of(RegionKind::label, name, cache)});
  }
}

[[gnu::noinline]] unsigned annotate_slowly(unsigned what, const char* name, unsigned* cache,
                                           int64_t value) {
  if (!ensure_started()) return 0;
  switch (what) {
    case MONITOR_TRACE_BEGIN_:
    case MONITOR_TRACE_END_: {
      if (!enabled(Source::regions)) return 0;
      const RegionId id = id_of(RegionKind::annotation, name, cache);
      cross(format::Tag{what}, id);
      return id;
    }
    case MONITOR_TRACE_VALUE_:
      if (enabled(Source::regions))
        emit(format::Value{id_of(RegionKind::label, name, cache), value});
      break;
    case MONITOR_TRACE_PAUSE_:
      pause_recording();
      break;
    case MONITOR_TRACE_RESUME_:
      resume_recording();
      break;
    case MONITOR_TRACE_PROGRESS_:
      reach<format::Progress>(Point::progress, name, cache);
      break;
    case MONITOR_TRACE_LATENCY_BEGIN_:
      reach<format::LatencyBegin>(Point::latency_begin, name, cache);
      break;
    case MONITOR_TRACE_LATENCY_END_:
      reach<format::LatencyEnd>(Point::latency_end, name, cache);
      break;
    default:  // From a newer trace.h.
      break;
  }
  return 0;
}

static_assert(MONITOR_TRACE_BEGIN_ == static_cast<int>(format::Tag::enter) &&
              MONITOR_TRACE_END_ == static_cast<int>(format::Tag::leave));

unsigned annotate(unsigned what, const char* name, unsigned* cache, int64_t value) {
  const RegionId id = cache != nullptr ? __atomic_load_n(cache, __ATOMIC_RELAXED) : 0;
  if (what > MONITOR_TRACE_END_ || id == 0) return annotate_slowly(what, name, cache, value);
  cross(format::Tag{what}, id);
  return id;
}

}  // namespace
}  // namespace lifeline::trace

extern "C" [[gnu::visibility("default")]] int64_t monitor_trace_ask_(int64_t key) {
  if (key == MONITOR_TRACE_KEY_) return reinterpret_cast<int64_t>(&lifeline::trace::annotate);
  return key < 0 ? -key : key;
}
