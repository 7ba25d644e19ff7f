#include "tools/monitor-trace/export/rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "tools/monitor-trace/analysis/profiler.hpp"
#include "tools/monitor-trace/reader/walk.hpp"
#include "tools/monitor-trace/report/labels.hpp"
#include "tools/monitor-trace/report/page.hpp"
#include "tools/monitor-trace/report/units.hpp"
#include "tools/monitor-trace/support/failure.hpp"

namespace lifeline::exports {
namespace {

struct Member {
  reader::Thread thread;
  std::string role;
  bool sleeps;
};

// The threads of one stream. Only those that may get a row of their own are kept whole.
struct Census {
  std::vector<Member> kept;
  std::vector<uint32_t> numbers;
  uint64_t crossings = 0;
  Time end = 0;
  bool all_sleep = true;
};

// Judges each thread as the report does.
class CensusTaker : public analysis::Profiler {
 public:
  CensusTaker(const Request& request, std::atomic<size_t>& thread_regions,
              std::atomic<size_t>& unshared, Census& census)
      : Profiler(request.run, request.selection, thread_regions),
        request_(request),
        unshared_(unshared),
        census_(census) {}

  void change_activity(reader::Activity activity, Time now) {
    Profiler::change_activity(activity, now);
    if (waiting_since_) traced_waits_ += now - *waiting_since_;
    waiting_since_ = activity == reader::Activity::other_wait ? std::optional(now) : std::nullopt;
  }

  void end_thread(const reader::Thread& thread) {
    if (request_.sharing == RowSharing::never && ++unshared_ > Rows::most_unshared) {
      throw Failure(fmt::format(
          "--rows threads takes up to {} threads; choose some with --thread, or use --rows shared",
          report::count(Rows::most_unshared)));
    }
    const analysis::ThreadProfile& profile = finish_thread(thread);
    const bool sleeps =
        profile.time[reader::Activity::other_wait] > std::exchange(traced_waits_, 0);
    if (census_.kept.size() < Rows::many_threads || request_.sharing == RowSharing::never) {
      census_.kept.push_back(
          {thread, report::printable(report::thread_role(request_.run, profile)), sleeps});
    }
    census_.numbers.push_back(thread.number);
    census_.crossings += thread.crossings;
    census_.end = thread.end;
    census_.all_sleep &= sleeps;
  }

 private:
  const Request& request_;
  std::atomic<size_t>& unshared_;
  Census& census_;
  std::optional<Time> waiting_since_;
  Time traced_waits_ = 0;
};

std::vector<std::vector<Census>> take_census(const Request& request) {
  std::vector<std::vector<Census>> censuses;
  for (const reader::Process& process : request.run.processes) {
    censuses.emplace_back(process.blocks.threads.size());
  }
  std::atomic<size_t> thread_regions = analysis::Profile::max_thread_regions;  // so none is kept
  std::atomic<size_t> unshared = 0;
  const auto count = [&](const reader::Lane& lane, unsigned) {
    const size_t stream = &lane.stream - lane.process.blocks.threads.data();
    CensusTaker taker(request, thread_regions, unshared, censuses[lane.process.index][stream]);
    lane.walk(taker);
  };
  reader::for_each_lane(request.run, request.selection, "Finding threads", count);
  return censuses;
}

bool shares_rows(RowSharing sharing, const std::vector<Census>& streams) {
  size_t threads = 0;
  for (const Census& census : streams) threads += census.numbers.size();
  return sharing == RowSharing::automatic ? threads > Rows::many_threads
                                          : sharing == RowSharing::always;
}

struct Candidate {
  Row row;
  std::span<const uint32_t> numbers;
};

std::vector<Candidate> rows_of(const Request& request, const reader::Process& process,
                               const std::vector<Census>& streams) {
  const bool shared = shares_rows(request.sharing, streams);
  std::vector<Candidate> rows;
  for (size_t stream = 0; stream < streams.size(); ++stream) {
    const Census& census = streams[stream];
    const size_t threads = shared ? census.numbers.size() : 1;
    for (size_t first = 0; first < census.numbers.size(); first += threads) {
      const auto& [thread, role, sleeps] = census.kept[first];
      const Row row{.process = &process,
                    .stream = &process.blocks.threads[stream],
                    .threads = threads,
                    .number = thread.number,
                    .tid = thread.tid,
                    .begin = thread.begin,
                    .end = shared ? census.end : thread.end,
                    .crossings = shared ? census.crossings : thread.crossings,
                    .sleeps = shared ? census.all_sleep : sleeps,
                    .role = role,
                    .name = threads > 1
                                ? fmt::format("{} and {} more", role, report::count(threads - 1))
                            : thread.number == 0 ? role
                                                 : fmt::format("{} {}", role, thread.number)};
      rows.push_back({row, std::span(census.numbers).subspan(first, threads)});
    }
  }
  std::stable_sort(rows.begin(), rows.end(), [](const Candidate& a, const Candidate& b) {
    return a.row.number < b.row.number;
  });
  return rows;
}

}  // namespace

Rows::Rows(const Request& request) : placements_(request.run.processes.size()) {
  auto censuses = take_census(request);
  for (const reader::Process& process : request.run.processes) {
    const std::vector<Census> streams = std::move(censuses[process.index]);
    std::vector<Placement>& placements = placements_[process.index];
    uint32_t place = 0;
    for (auto& [row, numbers] : rows_of(request, process, streams)) {
      row.index = rows_.size();
      row.place = place++;
      for (const uint32_t number : numbers) placements.push_back({number, row.index});
      span_.begin = std::min(span_.begin, row.begin);
      span_.end = std::max(span_.end, row.end);
      rows_.push_back(std::move(row));
    }
    std::stable_sort(placements.begin(), placements.end(),
                     [](Placement a, Placement b) { return a.thread < b.thread; });
  }
  if (rows_.empty()) request.input.refuse_filters();
  for (Row& row : rows_) {
    if (row.place == 0) by_process_.emplace_back();
    row.process_place = by_process_.size() - 1;
    by_process_.back() = {&row - row.place, row.place + 1};
  }
}

const Row* Rows::find(uint32_t process, uint32_t thread, const reader::Stream* stream) const {
  const std::vector<Placement>& placements = placements_[process];
  auto at = std::partition_point(placements.begin(), placements.end(),
                                 [&](Placement each) { return each.thread < thread; });
  for (; at != placements.end() && at->thread == thread; ++at) {
    if (stream == nullptr || rows_[at->row].stream == stream) return &rows_[at->row];
  }
  return nullptr;
}

}  // namespace lifeline::exports
