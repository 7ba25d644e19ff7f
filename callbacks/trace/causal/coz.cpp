#include "callbacks/trace/causal/coz.hpp"

#include <utility>

#include "callbacks/trace/causal/threads.hpp"
#include "callbacks/trace/recorder/memory.hpp"
#include "callbacks/trace/recorder/regions.hpp"
#include "callbacks/trace/recorder/source.hpp"
#include "callbacks/trace/sources/blocking.hpp"

namespace lifeline::causal {

struct CozCounter {
  // These two are coz.h's coz_counter_t.
  std::atomic<size_t> count;
  size_t unused;

  std::atomic<size_t> counted;
  trace::Point what;
  Point* point;
  CozCounter* next;
};

namespace {

// coz.h's counter types, from 1.
constexpr trace::Point coz_types[] = {trace::Point::progress, trace::Point::latency_begin,
                                      trace::Point::latency_end};

CozCounter* find_counter(trace::Point what, const char* name) {
  Point* const point = find_point(trace::define_region(format::RegionKind::label, name), what);
  if (point == nullptr) return nullptr;
  for (CozCounter* counter = coz_counters; counter != nullptr; counter = counter->next) {
    if (counter->point == point && counter->what == what) return counter;
  }
  auto* const counter = trace::make<CozCounter>();
  if (counter == nullptr) return nullptr;
  counter->what = what;
  counter->point = point;
  counter->next = coz_counters;
  while (!coz_counters.compare_exchange_weak(counter->next, counter)) continue;
  return counter;
}

}  // namespace

void read_coz_counters() {
  for (CozCounter* counter = coz_counters; counter != nullptr; counter = counter->next) {
    size_t counted = counter->counted;
    const size_t count = counter->count;
    if (count > counted && counter->counted.compare_exchange_strong(counted, count)) {
      reach(*counter->point, counter->what, count - counted);
    }
  }
}

// coz.h finds these with dlsym.
#pragma GCC visibility push(default)
extern "C" {

void* _coz_get_counter(int type, const char* name) {
  if (!trace::ensure_started() || !is_causal_run() || name == nullptr) return nullptr;
  if (type < 1 || type > static_cast<int>(std::size(coz_types))) return nullptr;
  return find_counter(coz_types[type - 1], name);
}

void _coz_add_delays() { trace::announce_wake(__builtin_return_address(0)); }

void _coz_pre_block() {
  if (own_thread != nullptr && trace::begin_blocking(__builtin_return_address(0))) {
    own_thread->in_own_wait = true;
  }
}

void _coz_post_block(int woken_by_thread) {
  if (own_thread != nullptr && std::exchange(own_thread->in_own_wait, false)) {
    trace::end_blocking(woken_by_thread != 0);
  }
}
}
#pragma GCC visibility pop

}  // namespace lifeline::causal
