#include "tools/monitor-trace/analysis/thread_store.hpp"

#include <algorithm>
#include <cstring>

namespace lifeline::analysis {
namespace {

// Calls pass(number) for all that a profile holds beyond a Piece's own fields. That may read the
// number or set it, so one list serves for packing and for unpacking.
template <class Pass>
void pass_fields(ThreadProfile& thread, Pass pass) {
  const auto all = [&](auto&... numbers) { (pass(numbers), ...); };
  const auto each = [&](auto& list, auto pass_item) {
    size_t size = list.size();
    pass(size);
    list.resize(size);
    for (auto& item : list) pass_item(item);
  };
  const auto counts = [&](Counts& counters) {
    each(counters.entries(), [&](Counts::Entry& entry) { all(entry.counter, entry.value); });
  };
  all(thread.stream, thread.tid, thread.parent, thread.start_routine.binary,
      thread.start_routine.offset, thread.begin, thread.end, thread.ending, thread.time.paused,
      thread.events, thread.in_openmp, thread.starts_teams, thread.mpi_before_teams);
  for (Time& time : thread.time.by_activity) pass(time);
  each(thread.name, pass);
  counts(thread.counters);
  each(thread.regions, [&](RegionTotals& totals) {
    all(totals.region, totals.count, totals.total, totals.self, totals.unfinished);
    counts(totals.counters);
  });
}

// A thread that records after it has given up its stream goes on in another.
void append(ThreadProfile& thread, const ThreadProfile& later) {
  thread.end = later.end;
  thread.time.add(later.time);
  thread.events += later.events;
  if (!later.counters.entries().empty()) thread.counters = later.counters;
  for (const RegionTotals& region : later.regions) {
    const auto same =
        std::find_if(thread.regions.begin(), thread.regions.end(),
                     [&](const RegionTotals& r) { return r.region == region.region; });
    same == thread.regions.end() ? thread.regions.push_back(region) : same->add(region);
  }
}

}  // namespace

void ThreadStore::add(ThreadProfile& thread, unsigned worker) {
  auto& [packed, threads, pieces] = workers_[worker];
  size_t size = 0;
  pass_fields(thread, [&packed = packed, &size](auto number) {
    if (packed.size() < size + format::max_number_bytes)
      packed.resize(2 * size + format::max_number_bytes);
    size = format::put_number(&packed[size], static_cast<uint64_t>(number)) - packed.data();
  });
  ++threads;
  Piece piece{thread.process, thread.number, thread.begin, 0, 0, {}};
  for (size_t at = 0; at < size; at += piece.size) {
    piece.serial = uint64_t{worker} << 48 | pieces++;
    piece.size = std::min(size - at, sizeof piece.bytes);
    std::memcpy(piece.bytes, &packed[at], piece.size);
    pieces_.add(piece, worker);
  }
}

uint64_t ThreadStore::size() const {
  uint64_t threads = 0;
  for (const Worker& worker : workers_) threads += worker.threads;
  return threads;
}

void ThreadStore::for_each(const std::function<void(const ThreadProfile&)>& use) const {
  ThreadProfile thread, later;
  std::vector<uint8_t> packed;
  for (Sorter<Piece>::Cursor cursor(pieces_); cursor.peek() != nullptr; packed.clear()) {
    thread.process = cursor.peek()->process;
    thread.number = cursor.peek()->number;
    for (const Piece* piece = cursor.peek();
         piece != nullptr && piece->process == thread.process && piece->number == thread.number;
         cursor.pop(), piece = cursor.peek()) {
      packed.insert(packed.end(), piece->bytes, piece->bytes + piece->size);
    }
    const uint8_t *in = packed.data(), *const end = in + packed.size();
    const auto unpack = [&]<class Number>(Number& number) {
      number = static_cast<Number>(format::take_number(in, end));
    };
    pass_fields(thread, unpack);
    while (in != end) {
      pass_fields(later, unpack);
      append(thread, later);
    }
    use(thread);
  }
}

}  // namespace lifeline::analysis
