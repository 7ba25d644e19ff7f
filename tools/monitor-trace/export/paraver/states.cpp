#include "tools/monitor-trace/export/paraver/feed.hpp"
#include "tools/monitor-trace/export/row_visitor.hpp"

namespace lifeline::exports::paraver {
namespace {

class States : public RowVisitor {
 public:
  States(const Context& context, const Row& first, Batch& out)
      : RowVisitor(context.request.run, context.rows, *first.process, *first.stream),
        legend_(context.legend),
        out_(out),
        since_(first.begin) {}

  Time complete_until(Time) const { return since_; }

  void begin_thread(const reader::Thread& thread) {
    const Row& row = row_of(thread);
    if (&row == std::exchange(row_, &row))
      out_.add_state(row.index, State::not_created, since_, thread.begin);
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
      out_.add_state(row_->index, paused ? State::not_tracing : state_, part.begin, part.end);
    });
    state_ = state;
    since_ = now;
  }

  const Legend& legend_;
  Batch& out_;
  const Row* row_ = nullptr;
  State state_ = State::not_created;
  Time since_;
};

}  // namespace

std::unique_ptr<Feed> open_states(const Context& context, const Row& first, Batch& batch) {
  return std::make_unique<StreamFeed<States>>(context, first, batch);
}

}  // namespace lifeline::exports::paraver
