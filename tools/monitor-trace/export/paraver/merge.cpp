// A heap of thousands of streams would miss the cache at every record. Instead all streams are read
// through one window of time into a batch, which another thread sorts and writes while the next is
// read.
#include "tools/monitor-trace/export/paraver/merge.hpp"

#include <algorithm>
#include <future>
#include <map>

#include <optional>
#include "tools/monitor-trace/export/paraver/lines.hpp"
#include "tools/monitor-trace/support/progress.hpp"

namespace lifeline::exports::paraver {
namespace {

// A feed is opened when its time comes and closed at its end, so memory follows the threads that
// are alive at one time.
class Feeds {
 public:
  Feeds(const Context& context, Batch& batch) : context_(context), batch_(batch) {
    std::map<const reader::Stream*, const Row*> first_rows;
    for (const Row& row : context.rows.all()) {
      const Row*& first = first_rows[row.stream];
      if (first == nullptr || row.begin < first->begin) first = &row;
    }
    for (const Row& row : context.rows.all()) {
      if (first_rows[row.stream] != &row) continue;
      for (const auto open : {open_states, open_events}) {
        sources_.push_back({&row, open, nullptr});
        next_times_.push_back(row.begin);
      }
    }
  }

  // Enough for a visit to a feed to outweigh its cache misses; few feeds leave a batch in the
  // cache.
  size_t batch_size() const { return std::clamp<size_t>(32 * sources_.size(), 1 << 15, 1 << 18); }

  // All earlier records have been added; `never` at the end.
  Time complete_until() const { return *std::min_element(next_times_.begin(), next_times_.end()); }

  // Adds about a batch's size of records. The window's width follows from the last one's, and a
  // feed that turns out far denser than that cuts the window short for those after it.
  void read_window() {
    const Time begin = complete_until();
    Time until = std::min(begin + width_, reader::never);
    const size_t before = batch_.size();
    const size_t due = std::count_if(next_times_.begin(), next_times_.end(),
                                     [&](Time next) { return next < until; });
    const size_t allowance = 2 * batch_size() / due + 8;
    for (size_t i = 0; i < sources_.size(); ++i) {
      if (next_times_[i] >= until) continue;
      auto& [first, open, feed] = sources_[i];
      if (!feed) feed = open(context_, *first, batch_);
      next_times_[i] = feed->advance(until, batch_.size() + allowance);
      if (next_times_[i] == reader::never) feed.reset();
      until = std::min(until, next_times_[i]);
    }
    const double growth = static_cast<double>(batch_size()) / (batch_.size() - before + 1);
    width_ = static_cast<Time>((until - begin) * std::min(growth, 2.0)) + 1;
  }

 private:
  struct Source {
    const Row* first;
    decltype(&open_events) open;
    std::unique_ptr<Feed> feed;
  };

  const Context& context_;
  Batch& batch_;
  std::vector<Source> sources_;
  std::vector<Time> next_times_;  // by source
  Time width_ = 1000;
};

}  // namespace

void merge(const Context& context, Sink& out) {
  const reader::Interval span = context.rows.span();
  Batch reading, writing;
  for (const Row& row : context.rows.all())
    reading.add_state(row.index, State::not_created, span.begin, row.begin);
  Feeds feeds(context, reading);
  std::optional<Lines> lines;
  Progress progress("Exporting", span.length());
  auto written =
      std::async(std::launch::async, [&] { lines.emplace(context.request, context.rows, out); });
  for (Time complete = span.begin; complete != reader::never;) {
    const Time before = complete;
    do {
      feeds.read_window();
      complete = feeds.complete_until();
    } while (complete != reader::never && reading.size() < feeds.batch_size() / 2);
    written.get();
    std::swap(reading, writing);
    written = std::async(std::launch::async, [&, complete] { lines->write(writing, complete); });
    progress.advance(std::min(complete, span.end) - before);
  }
  written.get();
}

}  // namespace lifeline::exports::paraver
