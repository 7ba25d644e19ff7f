#include "callbacks/trace/causal/points.hpp"

#include "callbacks/trace/recorder/memory.hpp"
#include "callbacks/trace/recorder/source.hpp"

namespace lifeline::causal {
namespace {

// Room for 2 million open requests, and for 78 hours of them in one experiment.
constexpr int count_bits = 22;
constexpr int time_unit_bits = 6;

uint64_t in_word(int64_t time) {
  return static_cast<uint64_t>(time) >> time_unit_bits << count_bits;
}

struct Entry {
  uint64_t key;
  Point point;
};

// Open addressing. An entry never changes its place.
constinit std::atomic<Entry*> entries[max_points];

uint64_t key_of(format::RegionId label, trace::Point what) {
  using format::GoalKind;
  const GoalKind kind = what == trace::Point::progress ? GoalKind::throughput : GoalKind::latency;
  return uint64_t{label} * 2 + static_cast<uint64_t>(kind);
}

}  // namespace

void Point::visit(unsigned lane, uint64_t count) {
  lane_for(lane).visits.fetch_add(count, std::memory_order_relaxed);
}

void Point::open_requests(unsigned lane, uint64_t count, int64_t time) {
  lane_for(lane).requests.fetch_add(count * (1 - in_word(time)), std::memory_order_relaxed);
}

void Point::close_requests(unsigned lane, uint64_t count, int64_t time) {
  lane_for(lane).requests.fetch_add(count * (in_word(time) - 1), std::memory_order_relaxed);
  visit(lane, count);
}

uint64_t Point::visits() const {
  uint64_t sum = 0;
  for (const Lane& lane : lanes_) sum += lane.visits;
  return sum;
}

Point::Reading Point::read(int64_t time) const {
  uint64_t word = 0;
  for (const Lane& lane : lanes_) word += lane.requests;
  // As if the open requests ended now.
  const int64_t open = static_cast<int64_t>(word << (64 - count_bits)) >> (64 - count_bits);
  return {visits(), word + open * (in_word(time) - 1)};
}

Point* find_point(format::RegionId label, trace::Point what) {
  const uint64_t key = key_of(label, what);
  for (size_t i = key; i < key + max_points; ++i) {
    std::atomic<Entry*>& place = entries[i % max_points];
    Entry* entry = place.load(std::memory_order_acquire);
    if (entry == nullptr) [[unlikely]] {
      Entry* const added = trace::make<Entry>();
      if (added == nullptr) return nullptr;
      added->key = key;
      if (place.compare_exchange_strong(entry, added)) entry = added;
    }
    if (entry->key == key) return &entry->point;
  }
  static constinit std::atomic<bool> told{false};
  if (!told.load() && !told.exchange(true)) {
    static_assert(max_points == 256);
    trace::note("Only the first 256 progress and latency points that were reached are measured.");
  }
  return nullptr;
}

void Tally::restart(int64_t time) {
  for (size_t i = 0; i < max_points; ++i) {
    if (const Entry* const entry = entries[i]) start_[i] = entry->point.read(time);
  }
}

format::List Tally::until(int64_t time) const {
  static constinit uint64_t numbers[max_points * format::numbers_per_point];
  size_t size = 0;
  for (size_t i = 0; i < max_points; ++i) {
    const Entry* const entry = entries[i];
    if (entry == nullptr) continue;
    const Point::Reading end = entry->point.read(time);
    // Below 0 if requests end that never began.
    const int64_t open = static_cast<int64_t>(end.open_time - start_[i].open_time) >> count_bits;
    numbers[size++] = entry->key / 2;
    numbers[size++] = entry->key % 2;
    numbers[size++] = end.visits - start_[i].visits;
    numbers[size++] = open > 0 ? open << time_unit_bits : 0;
  }
  return {numbers, size};
}

}  // namespace lifeline::causal
