#include <algorithm>

#include "tools/monitor-trace/export/paraver/feed.hpp"
#include "tools/monitor-trace/support/progress.hpp"

namespace lifeline::exports::paraver {
namespace {

constexpr size_t lines_in_memory = 1 << 17;

struct Head {
  uint64_t key;
  uint32_t source;

  bool operator<(const Head& other) const { return key < other.key; }
};

uint64_t key_of(Time time, RecordType type) {
  return static_cast<uint64_t>(time) << 2 | (3 - static_cast<unsigned>(type));
}

RecordType type_of(uint64_t key) { return static_cast<RecordType>(3 - (key & 3)); }

// Puts a heap's first item where it belongs.
void sink_first(std::vector<Head>& heap) {
  const Head head = heap.front();
  size_t at = 0;
  for (size_t child = 1; child < heap.size(); at = child, child = 2 * at + 1) {
    child += child + 1 < heap.size() && heap[child + 1] < heap[child];
    if (!(heap[child] < head)) break;
    heap[at] = heap[child];
  }
  heap[at] = head;
}

class Reading {
 public:
  // The next line, or null at the end.
  const Lines::Line* peek(const FeedSource& source, size_t batch) {
    if (next_ != end_) [[likely]]
      return next_;
    if (!feed_) feed_ = source.open();
    Lines& lines = feed_->out;
    lines.text.clear();
    lines.lines.clear();
    feed_->fill(batch);
    if (lines.lines.empty()) {
      feed_.reset();
      return nullptr;
    }
    next_ = lines.lines.data();
    end_ = next_ + lines.lines.size();
    text_ = base_ = lines.text.view().data();
    return next_;
  }

  // With thousands of feeds, each one's lines have left the cache when its turn comes.
  void prefetch() const {
    __builtin_prefetch(next_);
    __builtin_prefetch(text_);
  }

  // Writes the lines at hand whose keys are within the limit.
  void write_through(uint64_t limit, RecordType type, Sink& out) {
    const char* const start = text_;
    for (; next_ != end_ && key_of(next_->time, type) <= limit; ++next_) text_ = base_ + next_->end;
    out.add(std::string_view(start, text_ - start));
    out.end_record();
  }

 private:
  std::unique_ptr<Feed> feed_;
  const Lines::Line* next_ = nullptr;
  const Lines::Line* end_ = nullptr;
  const char* text_ = nullptr;
  const char* base_ = nullptr;
};

}  // namespace

void merge(const std::vector<FeedSource>& sources, reader::Interval span, Sink& out) {
  const size_t batch = std::clamp<size_t>(lines_in_memory / sources.size(), 8, 1024);
  std::vector<Reading> readings(sources.size());
  std::vector<Head> heap;
  heap.reserve(sources.size());
  for (const FeedSource& source : sources) {
    heap.push_back({key_of(source.begin, source.type), static_cast<uint32_t>(heap.size())});
  }
  std::stable_sort(heap.begin(), heap.end());

  Progress progress("Exporting", span.length());
  Time shown = span.begin;
  const Time step = span.length() / 1000;
  while (!heap.empty()) {
    const FeedSource& source = sources[heap.front().source];
    Reading& reading = readings[heap.front().source];
    uint64_t runner_up = UINT64_MAX;
    for (size_t i = 1; i < std::min<size_t>(heap.size(), 3); ++i) {
      runner_up = std::min(runner_up, heap[i].key);
      readings[heap[i].source].prefetch();
    }
    const RecordType type = type_of(heap.front().key);
    const Lines::Line* line = reading.peek(source, batch);
    if (line != nullptr) {
      if (line->time > shown + step)
        progress.advance(line->time - std::exchange(shown, line->time));
      reading.write_through(runner_up, type, out);
      line = reading.peek(source, batch);
    }
    if (line != nullptr) {
      heap.front().key = key_of(line->time, type);
    } else {
      heap.front() = heap.back();
      heap.pop_back();
    }
    if (!heap.empty()) sink_first(heap);
  }
}

}  // namespace lifeline::exports::paraver
