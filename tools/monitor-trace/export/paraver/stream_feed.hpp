#pragma once

#include "tools/monitor-trace/export/communicators.hpp"
#include "tools/monitor-trace/export/paraver/feed.hpp"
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

// A state's record comes at its begin but holds its end. So that nothing has to wait in memory for
// that, each stream is read twice: for its events, and ahead of those for its states.
std::unique_ptr<Feed> open_states(const Context& context, const Row& first);
std::unique_ptr<Feed> open_events(const Context& context, const Row& first);

std::unique_ptr<Feed> open_messages(const Context& context);

// Walks the stream of a row with a visitor that writes lines.
template <class LineVisitor>
class StreamFeed : public Feed {
 public:
  StreamFeed(const Context& context, const Row& first)
      : visitor_(context, first, out),
        walker_(context.request.run, *first.process, *first.stream, context.request.selection,
                visitor_, context.buffering) {}

  void fill(size_t count) override {
    while (out.lines.size() < count && walker_.next_time() != reader::never) {
      walker_.advance(walker_.next_time());
    }
  }

 private:
  LineVisitor visitor_;
  reader::Walker<LineVisitor> walker_;
};

}  // namespace lifeline::exports::paraver
