#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/monitor-trace/export/perfetto/sequence.hpp"
#include "tools/monitor-trace/export/row_visitor.hpp"
#include "tools/monitor-trace/reader/walk.hpp"

namespace lifeline::exports::perfetto {

// Sequences with lower ids are free for other uses.
inline constexpr uint32_t first_row_sequence = 2;

// Writes one stream. A thread is a slice, with its calls inside; facts become their arguments.
class ThreadEvents : public RowVisitor {
 public:
  ThreadEvents(const reader::Lane& lane, const Rows& rows, Sink& out)
      : RowVisitor(lane.run, rows, lane.process, lane.stream), out_(out) {}

  void begin_thread(const reader::Thread& thread);
  void end_thread(const reader::Thread& thread);
  void record(const format::RawRecord& record, Time now, const reader::Call* innermost);

  [[gnu::always_inline]] void enter(const reader::Call& call) {
    Name& name = names_[call.local_id];
    if (name.id == 0) [[unlikely]]
      name = intern(call);
    sequence_->begin(call.begin, name.id, name.category);
    ++depth_;
  }

  [[gnu::always_inline]] void leave(const reader::Call&, Time now, reader::Exit exit) {
    release_counters([&](uint32_t counter, uint64_t total) { add_counter(now, counter, total); });
    if (depth_ == arguments_.back().depth || exit == reader::Exit::unfinished) [[unlikely]] {
      end_with_arguments(now, exit);
    } else {
      sequence_->end(now);
    }
    --depth_;
  }

 private:
  struct Name {
    uint32_t id = 0, category = 0;
  };

  // Of an open call; the first is the thread's, at depth 0.
  struct Arguments {
    size_t depth = 0;
    std::string fields;
  };

  enum class Child { counter, value, samples };

  Name intern(const reader::Call& call);
  std::string& open_arguments();
  void end_with_arguments(Time now, reader::Exit exit);
  void add_arguments(EventFields& fields, const format::RawRecord& record);
  void add_counter(Time now, uint32_t counter, uint64_t total);
  void add_point(Time now, uint64_t track, int64_t value);
  void add_instant(const format::RawRecord& record, Time now);
  uint64_t child_track(Child kind, uint32_t index, std::string_view name, std::optional<Unit> unit);

  Sink& out_;
  const Row* row_ = nullptr;
  std::optional<Sequence> sequence_;
  std::vector<Name> names_;  // by local id
  std::map<std::pair<Child, uint32_t>, uint64_t> children_;
  size_t depth_ = 0;
  std::vector<Arguments> arguments_{1};
};

}  // namespace lifeline::exports::perfetto
