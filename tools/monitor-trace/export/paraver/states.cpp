#include "tools/monitor-trace/export/paraver/stream_feed.hpp"
#include "tools/monitor-trace/export/row_visitor.hpp"

namespace lifeline::exports::paraver {
namespace {

class States : public RowVisitor {
 public:
  States(const Context& context, const Row& first, Lines& out)
      : RowVisitor(context.request.run, context.rows, *first.process, *first.stream),
        legend_(context.legend),
        out_(out) {}

  void begin_thread(const reader::Thread& thread) {
    const Row& row = row_of(thread);
    if (&row == row_) {
      write(State::not_created, since_, thread.begin);
    } else {
      row_ = &row;
      head_ = "1:" + object_of(row) + ':';
    }
    state_ = row.sleeps ? State::idle : State::running;
    since_ = thread.begin;
  }

  void end_thread(const reader::Thread& thread) { turn_to(State::not_created, thread.end); }

  // A call that does not decide the thread's activity, such as a lock inside MPI, changes nothing.
  [[gnu::always_inline]] void enter(reader::Call& call) {
    call.mark = static_cast<uint32_t>(state_);
    if (call.kind <= reader::RegionKind::function) [[likely]]
      return;
    if (call.activity == process_.regions[call.local_id].activity) {
      turn_to(legend_.region(call.region).state, call.begin);
    }
  }

  [[gnu::always_inline]] void leave(const reader::Call& call, Time now, reader::Exit) {
    turn_to(static_cast<State>(call.mark), now);
  }

 private:
  [[gnu::always_inline]] void turn_to(State state, Time now) {
    if (state == state_) [[likely]]
      return;
    process_.pauses.split({since_, now}, [&](reader::Interval part, bool paused) {
      write(paused ? State::not_tracing : state_, part.begin, part.end);
    });
    state_ = state;
    since_ = now;
  }

  void write(State state, Time begin, Time end) {
    if (end > begin) out_.add(begin, head_, begin, ':', end, ':', static_cast<unsigned>(state));
  }

  const Legend& legend_;
  Lines& out_;
  const Row* row_ = nullptr;
  std::string head_;
  State state_ = State::not_created;
  Time since_ = 0;
};

}  // namespace

std::unique_ptr<Feed> open_states(const Context& context, const Row& first) {
  return std::make_unique<StreamFeed<States>>(context, first);
}

}  // namespace lifeline::exports::paraver
