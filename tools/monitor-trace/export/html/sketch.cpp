#include "tools/monitor-trace/export/html/sketch.hpp"

#include <optional>
#include <utility>

#include "tools/monitor-trace/export/row_visitor.hpp"
#include "tools/monitor-trace/reader/walk.hpp"

namespace lifeline::exports::html {
namespace {

class Sketcher : public RowVisitor {
 public:
  Sketcher(const reader::Lane& lane, const Rows& rows, const std::vector<Budget>& budgets,
           Numbering<std::string>& functions, const std::function<void(const Row&, Sketch&)>& use)
      : RowVisitor(lane.run, rows, lane.process, lane.stream),
        budgets_(budgets),
        functions_(functions),
        use_(use) {}

  void begin_thread(const reader::Thread& thread) {
    if (const Row& row = row_of(thread); &row != row_) {
      finish_row();
      row_ = &row;
      budget_ = budgets_[row.index];
      sketch_ = Sketch(budget_);
    }
    activity_ = as_shown(reader::Activity::useful);
    since_ = sampled_until_ = thread.begin;
  }

  void end_thread(const reader::Thread& thread) {
    change_activity(activity_, thread.end);
    flush_samples();
  }

  void finish_row() {
    if (row_ != nullptr) use_(*row_, sketch_);
  }

  void change_activity(reader::Activity next, Time now) {
    process_.pauses.split(
        {std::exchange(since_, now), now}, [&](reader::Interval part, bool paused) {
          Stretch stretch{part.begin, part.end, {}};
          (paused ? stretch.time.paused : stretch.time[activity_]) = part.length();
          sketch_.activity.add(0, stretch);
        });
    activity_ = as_shown(next);
  }

  [[gnu::always_inline]] void enter(const reader::Call&) { ++depth_; }

  [[gnu::always_inline]] void leave(const reader::Call& call, Time now, reader::Exit) {
    if (--depth_ < Sketch::max_depth && budget_.calls != 0)
      sketch_.calls.add(depth_, {call.begin, now, call.region});
  }

  // A sample stands for the CPU time before it.
  void record(const format::RawRecord& record, Time now, const reader::Call*) {
    if (!record.is<format::Sample>() || budget_.samples == 0) return;
    const uint64_t since_last = now - std::exchange(sampled_until_, now);
    const Time length = std::min(record.as<format::Sample>().weight_ns, since_last);
    const uint32_t name = run_.regions.size() + functions_.number_of(sampled_function(record));
    const Slice sample{now - length, now, name};
    // Samples that follow closely in one function are one slice, which is wide enough for its name.
    if (sampled_ && sampled_->name == name && sample.begin - sampled_->end <= length / 4) {
      return sampled_->absorb(sample);
    }
    flush_samples();
    sampled_ = sample;
  }

 private:
  void flush_samples() {
    if (sampled_) sketch_.samples.add(0, *std::exchange(sampled_, {}));
  }

  reader::Activity as_shown(reader::Activity activity) const {
    return row_->sleeps && activity == reader::Activity::useful ? reader::Activity::other_wait
                                                                : activity;
  }

  const std::vector<Budget>& budgets_;
  Numbering<std::string>& functions_;
  const std::function<void(const Row&, Sketch&)>& use_;
  const Row* row_ = nullptr;
  Budget budget_{};
  Sketch sketch_;
  reader::Activity activity_ = reader::Activity::useful;
  Time since_ = 0, sampled_until_ = 0;
  std::optional<Slice> sampled_;
  size_t depth_ = 0;
};

}  // namespace

void sketch_rows(const Request& request, const Rows& rows, const std::vector<Budget>& budgets,
                 Numbering<std::string>& functions,
                 const std::function<void(const Row&, Sketch&)>& use) {
  reader::for_each_lane(request.run, request.selection, "Drawing the timeline",
                        [&](const reader::Lane& lane, unsigned) {
                          Sketcher sketcher(lane, rows, budgets, functions, use);
                          lane.walk(sketcher);
                          sketcher.finish_row();
                        });
}

}  // namespace lifeline::exports::html
