#include "tools/monitor-trace/export/rows.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tools/monitor-trace/reader/walk.hpp"
#include "tools/monitor-trace/report/labels.hpp"
#include "tools/monitor-trace/report/page.hpp"
#include "tools/monitor-trace/report/units.hpp"
#include "tools/monitor-trace/support/failure.hpp"

namespace lifeline::exports {
namespace {

// The threads of one stream. Only those that may get a row of their own are kept whole.
struct Census : reader::Visitor {
  size_t keep = 0;
  std::vector<std::pair<reader::Thread, bool>> kept;  // with `idles_in_openmp`
  std::vector<uint32_t> numbers;
  uint64_t crossings = 0;
  Time end = 0;
  bool idles_in_openmp = false;

  void begin_thread(const reader::Thread&) { idles_in_openmp = false; }

  void change_activity(reader::Activity activity, Time) {
    idles_in_openmp |= activity == reader::Activity::openmp_idle;
  }

  void end_thread(const reader::Thread& thread) {
    if (kept.size() < keep) kept.emplace_back(thread, idles_in_openmp);
    numbers.push_back(thread.number);
    crossings += thread.crossings;
    end = thread.end;
  }
};

std::vector<std::vector<Census>> take_census(const Request& request) {
  std::vector<std::vector<Census>> censuses;
  for (const reader::Process& process : request.run.processes) {
    censuses.emplace_back(process.blocks.threads.size());
  }
  reader::for_each_lane(
      request.run, request.selection, "Finding threads", [&](const reader::Lane& lane, unsigned) {
        Census& census =
            censuses[lane.process.index][&lane.stream - lane.process.blocks.threads.data()];
        census.keep = request.sharing == RowSharing::never ? SIZE_MAX : Rows::many_threads;
        lane.walk(census);
      });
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
      const auto& [thread, idles_in_openmp] = census.kept[first];
      const std::string role = report::printable(role_of(request.run, thread, idles_in_openmp));
      const Row row{.process = &process,
                    .stream = &process.blocks.threads[stream],
                    .threads = threads,
                    .number = thread.number,
                    .tid = thread.tid,
                    .begin = thread.begin,
                    .end = shared ? census.end : thread.end,
                    .crossings = shared ? census.crossings : thread.crossings,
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

std::string role_of(const reader::Run& run, const reader::Thread& thread, bool idles_in_openmp) {
  analysis::ThreadProfile profile;
  static_cast<reader::Thread&>(profile) = thread;
  profile.in_openmp = idles_in_openmp;
  return report::thread_role(run, profile);
}

Rows::Rows(const Request& request) : placements_(request.run.processes.size()) {
  auto censuses = take_census(request);
  for (const reader::Process& process : request.run.processes) {
    const std::vector<Census> streams = std::move(censuses[process.index]);
    std::vector<Placement>& placements = placements_[process.index];
    uint32_t place = 0;
    for (auto& [row, numbers] : rows_of(request, process, streams)) {
      row.index = rows_.size();
      row.place = place++;
      for (const uint32_t number : numbers) placements.push_back({number, row.stream, row.index});
      span_.begin = std::min(span_.begin, row.begin);
      span_.end = std::max(span_.end, row.end);
      rows_.push_back(std::move(row));
    }
    std::sort(placements.begin(), placements.end());
  }
  if (rows_.empty())
    throw Failure("the filters select no thread of " + request.input.description());
  for (Row& row : rows_) {
    if (row.place == 0) by_process_.emplace_back();
    row.process_place = by_process_.size() - 1;
    by_process_.back() = {&row - row.place, row.place + 1};
  }
}

const Row* Rows::find(uint32_t process, uint32_t thread, const reader::Stream* stream) const {
  const std::vector<Placement>& placements = placements_[process];
  const auto at =
      std::lower_bound(placements.begin(), placements.end(), Placement{thread, stream, 0});
  return at != placements.end() && at->thread == thread ? &rows_[at->row] : nullptr;
}

}  // namespace lifeline::exports
