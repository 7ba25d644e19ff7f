#pragma once

#include <algorithm>

#include "callbacks/trace/format/records/process.hpp"
#include "tools/monitor-trace/reader/call_stack.hpp"
#include "tools/monitor-trace/reader/operation_fact.hpp"
#include "tools/monitor-trace/reader/run.hpp"
#include "tools/monitor-trace/reader/selection.hpp"

namespace lifeline::reader {

// Takes a visitor through the selected part of one stream, in memory that does not depend on the
// stream's length. To merge streams by time, make one Walker for each with Buffering::frugal, and
// keep advancing the one whose next_time is least.
template <class ThreadVisitor>
class Walker {
 public:
  Walker(const Run& run, const Process& process, const Stream& stream, const Selection& selection,
         ThreadVisitor& visitor, Buffering buffering = Buffering::whole_blocks)
      : process_(process),
        selection_(selection),
        visitor_(visitor),
        records_(process.path, stream, run.damage, buffering),
        clock_(process.clock),
        calls_(process, visitor),
        now_(process.begin),
        edge_(selection.from - 1),
        stream_(stream.number) {
    fetch();
  }

  // Nothing that the visitor is yet to hear of is earlier. `never` once the walk is over.
  Time next_time() const {
    return done_ ? never : std::max(std::min(next_, edge_), selection_.from);
  }

  // Tells the visitor all that happened up to and including `until`.
  void advance(Time until = never) {
    while (!done_) {
      if (next_ > edge_) [[unlikely]] {
        if (next_time() > until) return;
        in_window_ ? finish() : open_window();
      } else {
        if (next_ > until) return;
        step();
      }
    }
  }

  uint64_t words_read() const { return records_.words_read(); }

 private:
  [[gnu::always_inline]] void fetch() {
    next_ =
        records_.next(record_) ? std::clamp(clock_.at(record_.time), now_, process_.end) : never;
  }

  [[gnu::always_inline]] void step() {
    if (record_.is_crossing() && alive_) [[likely]] {
      now_ = next_;
      ++thread_.crossings;
      const LocalRegion& region = process_.region(record_.region);
      record_.is<format::Enter>() ? calls_.enter(region, now_) : calls_.leave(region, now_);
    } else if (!take_other()) {
      return;
    }
    fetch();
    if (ended_ || follows_loss()) [[unlikely]]
      look_ahead();
  }

  bool follows_loss() const {
    return record_.kind == RecordCursor::interruption || record_.is<format::Gap>();
  }

  // Only the next record shows what has ended by now, and `next_time` will pass over now.
  [[gnu::noinline]] void look_ahead() {
    if (follows_loss()) calls_.close_all(now_, Exit::unfinished);
    // A thread's destructors may record after its ThreadEnd.
    if (ended_ && (next_ == never || record_.is<format::ThreadBegin>()))
      end_thread(Exit::unfinished);
  }

  // False if the record is still to be taken.
  [[gnu::noinline]] bool take_other() {
    const bool interrupted = record_.kind == RecordCursor::interruption;
    now_ = next_;
    if (record_.is<format::ThreadBegin>()) {
      begin_thread(record_.as<format::ThreadBegin>());
    } else if (!alive_ || (interrupted && records_.block_thread() != thread_.number)) {
      // Its ThreadBegin is lost.
      begin_thread({.thread = records_.block_thread(), .parent = -1});
      return false;
    } else if (record_.is<format::LockOperation>()) {
      take_operation(record_.as<format::LockOperation>());
    } else if (!interrupted) {
      if (record_.is<format::ThreadEnd>()) note_end(record_.as<format::ThreadEnd>());
      if (record_.is<format::ThreadName>()) thread_.name = record_.as<format::ThreadName>().name;
      if (calls_.shown()) visitor_.record(record_, now_, calls_.innermost());
    }
    return true;
  }

  void take_operation(const format::LockOperation& operation) {
    ++thread_.crossings;
    const LocalRegion& region = process_.region(operation.region);
    calls_.enter(region, now_);
    const OperationFact fact(process_, operation, record_.time);
    if (calls_.shown()) visitor_.record(fact.record(), now_, calls_.innermost());
    calls_.leave(region, now_);
  }

  void begin_thread(const format::ThreadBegin& begin) {
    end_thread(Exit::unfinished);
    thread_ = {};
    thread_.process = process_.index;
    thread_.stream = stream_;
    thread_.number = begin.thread;
    thread_.tid = begin.tid;
    thread_.parent = begin.parent;
    thread_.start_routine = process_.modules.locate(begin.start_routine, record_.time);
    alive_ = true;
    show_thread();
  }

  void show_thread() {
    if (!alive_ || !in_window_ || !selection_.threads.has(thread_.number)) return;
    thread_.begin = now_;
    thread_.crossings = 0;
    visitor_.begin_thread(thread_);
    calls_.show(now_);
  }

  void note_end(const format::ThreadEnd& end) {
    ended_ = true;
    thread_.ending = end.how;
    thread_.name = end.name;
  }

  [[gnu::noinline]] void end_thread(Exit exit) {
    calls_.close_all(now_, exit);
    thread_.end = now_;
    if (calls_.shown()) visitor_.end_thread(thread_);
    calls_.hide();
    alive_ = ended_ = false;
  }

  void open_window() {
    in_window_ = true;
    edge_ = std::min(selection_.to, process_.end);
    done_ = edge_ < selection_.from;
    now_ = std::max(now_, selection_.from);
    if (!done_) show_thread();
  }

  void finish() {
    now_ = std::max(now_, edge_);
    end_thread(edge_ < process_.end ? Exit::cut : Exit::unfinished);
    done_ = true;
  }

  const Process& process_;
  const Selection& selection_;
  ThreadVisitor& visitor_;
  RecordCursor records_;
  Clock::Cursor clock_;
  CallStack<ThreadVisitor> calls_;
  format::RawRecord record_;
  Thread thread_;
  Time now_;
  Time next_ = never;  // when record_ happened
  Time edge_;          // the last moment before the window, or the last inside it
  uint32_t stream_;
  bool in_window_ = false, alive_ = false, ended_ = false, done_ = false;
};

}  // namespace lifeline::reader
