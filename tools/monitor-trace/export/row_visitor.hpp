#pragma once

#include <algorithm>
#include <string>
#include <unordered_map>
#include <vector>

#include <optional>
#include "callbacks/trace/format/records/counters.hpp"
#include "callbacks/trace/format/records/samples.hpp"
#include "tools/monitor-trace/analysis/path_names.hpp"
#include "tools/monitor-trace/export/point.hpp"
#include "tools/monitor-trace/export/rows.hpp"
#include "tools/monitor-trace/report/labels.hpp"
#include "tools/monitor-trace/support/failure.hpp"

namespace lifeline::exports {

// What the visitors that draw one stream on its rows have in common.
class RowVisitor : public reader::Visitor {
 protected:
  RowVisitor(const reader::Run& run, const Rows& rows, const reader::Process& process,
             const reader::Stream& stream)
      : run_(run), process_(process), rows_(rows), stream_(stream) {}

  const Row& row_of(const reader::Thread& thread) const {
    const Row* row = rows_.find(process_.index, thread.number, &stream_);
    if (row == nullptr) throw Failure(process_.path + " changed while it was being read");
    return *row;
  }

  // A thread's name is recorded at its end, so only its row can tell that at its begin.
  std::string role_at_begin(const reader::Thread& thread) const {
    const Row& row = row_of(thread);
    if (row.number == thread.number) return row.role;
    analysis::ThreadProfile profile;
    static_cast<reader::Thread&>(profile) = thread;
    return report::thread_role(run_, profile);
  }

  // Whether the record holds counters. Calls use(index into Run::counters, running total) for those
  // that were read at an entry; those of a leave have no time yet, and wait for `release_counters`.
  template <class Use>
  bool take_counters(const format::RawRecord& record, Use&& use) {
    const bool at_enter = record.is<format::CountersAtEnter>();
    if (!at_enter && !record.is<format::CountersAtLeave>()) return false;
    counters_.clear();
    record.as<format::CountersAtEnter>().values.for_each([&](uint64_t total) {
      if (counters_.size() < process_.region_counters.size()) counters_.push_back(total);
    });
    if (at_enter) release_counters(use);
    return true;
  }

  template <class Use>
  [[gnu::always_inline]] void release_counters(Use&& use) {
    if (counters_.empty()) [[likely]]
      return;
    for (size_t i = 0; i < counters_.size(); ++i) use(process_.region_counters[i], counters_[i]);
    counters_.clear();
  }

  // Nothing unless the record is a progress or latency point.
  std::optional<Point> point_of(const format::RawRecord& record) const {
    const auto point = [&](Point::Kind kind, auto fields) {
      return Point{kind, process_.region(fields.label).region};
    };
    switch (record.kind) {
      case format::Progress::record_kind:
        return point(Point::progress, record.as<format::Progress>());
      case format::LatencyBegin::record_kind:
        return point(Point::latency_begin, record.as<format::LatencyBegin>());
      case format::LatencyEnd::record_kind:
        return point(Point::latency_end, record.as<format::LatencyEnd>());
      default:
        return {};
    }
  }

  // The function in which a Sample was taken.
  const std::string& sampled_function(const format::RawRecord& sample) {
    return function_at(process_.modules.locate(sample.as<format::Sample>().address, sample.time));
  }

  const std::string& function_at(reader::Code code) {
    const auto [known, is_new] = functions_at_.try_emplace(code, analysis::own_code_name);
    if (is_new) {
      const std::vector<reader::Frame> frames = analysis::path_frames(run_, code);
      if (!frames.empty()) known->second = frames.back().function;
    }
    return known->second;
  }

  const reader::Run& run_;
  const reader::Process& process_;

 private:
  const Rows& rows_;
  const reader::Stream& stream_;
  std::vector<uint64_t> counters_;
  std::unordered_map<reader::Code, std::string> functions_at_;
};

}  // namespace lifeline::exports
