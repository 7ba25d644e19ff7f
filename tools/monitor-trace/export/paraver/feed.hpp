#pragma once

#include <memory>

#include "tools/monitor-trace/export/communicators.hpp"
#include "tools/monitor-trace/export/paraver/batch.hpp"
#include "tools/monitor-trace/export/paraver/legend.hpp"
#include "tools/monitor-trace/reader/walker.hpp"

namespace lifeline::exports::paraver {

struct Context {
  const Request& request;
  const Rows& rows;
  const Communicators& communicators;
  Legend& legend;
  reader::Buffering buffering;
};

// Adds one stream's events, or its states, to a batch, a stretch of time after another.
class Feed {
 public:
  virtual ~Feed() = default;
  // Adds the records that begin before `until`, but stops once the batch has grown to about `size`.
  // Returns a time before which it has no more, which is `never` at its end.
  virtual Time advance(Time until, size_t size) = 0;
};

// A state's record comes at its begin but holds its end. So that nothing has to wait in memory for
// that, each stream is read twice: for its events, and ahead of those for its states. `first` is
// the stream's earliest row.
std::unique_ptr<Feed> open_states(const Context& context, const Row& first, Batch& batch);
std::unique_ptr<Feed> open_events(const Context& context, const Row& first, Batch& batch);

// The visitor's `complete_until` is given the walk's next time, and returns that of its next
// record.
template <class RecordVisitor>
class StreamFeed : public Feed {
 public:
  StreamFeed(const Context& context, const Row& first, Batch& batch)
      : batch_(batch),
        visitor_(context, first, batch),
        walker_(context.request.run, *first.process, *first.stream, context.request.selection,
                visitor_, context.buffering) {}

  Time advance(Time until, size_t size) override {
    for (Time next = 0; (next = walker_.next_time()) != reader::never; walker_.advance(next)) {
      const Time complete = visitor_.complete_until(next);
      if (complete >= until || batch_.size() >= size) return complete;
    }
    return reader::never;
  }

 private:
  const Batch& batch_;
  RecordVisitor visitor_;
  reader::Walker<RecordVisitor> walker_;
};

}  // namespace lifeline::exports::paraver
