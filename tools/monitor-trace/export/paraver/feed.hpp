#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "tools/monitor-trace/export/output/sink.hpp"
#include "tools/monitor-trace/export/rows.hpp"

namespace lifeline::exports::paraver {

enum class RecordType : uint8_t { state = 1, event, message };

// Records as text, in time order.
struct Lines {
  struct Line {
    Time time;
    size_t end;
  };

  ByteBuffer text;
  std::vector<Line> lines;

  template <class... Pieces>
  [[gnu::always_inline]] void add(Time time, const Pieces&... pieces) {
    text.add(pieces..., '\n');
    lines.push_back({time, text.size()});
  }

  template <class... Pieces>
  void extend_last(const Pieces&... pieces) {
    text.grow_to(text.view().end() - 1);
    text.add(pieces..., '\n');
    lines.back().end = text.size();
  }
};

// Makes records of one type in time order, a few at a time.
class Feed {
 public:
  virtual ~Feed() = default;

  // Adds about `count` lines; none only at its end.
  virtual void fill(size_t count) = 0;

  Lines out;
};

// A feed is opened when its time comes and closed at its end, so memory follows the threads that
// are alive at one time.
struct FeedSource {
  Time begin;  // It has no earlier record.
  RecordType type;
  std::function<std::unique_ptr<Feed>()> open;
};

// Writes all the records by rising time and, at one time, by falling type.
void merge(const std::vector<FeedSource>& sources, reader::Interval span, Sink& out);

// A record's "cpu:application:task:thread". The CPU is not recorded, which 0 says.
inline std::string object_of(const Row& row) {
  return "0:1:" + std::to_string(row.process_place + 1) + ':' + std::to_string(row.place + 1);
}

}  // namespace lifeline::exports::paraver
