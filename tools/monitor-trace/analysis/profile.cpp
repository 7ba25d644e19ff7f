#include "tools/monitor-trace/analysis/profile.hpp"

#include <tuple>

#include <deque>
#include <set>
#include "tools/monitor-trace/analysis/profiler.hpp"
#include "tools/monitor-trace/analysis/thread_store.hpp"
#include "tools/monitor-trace/analysis/thread_sums.hpp"
#include "tools/monitor-trace/reader/walk.hpp"

namespace lifeline::analysis {
namespace {

class StoringProfiler : public Profiler {
 public:
  StoringProfiler(const reader::Run& run, const reader::Selection& selection,
                  std::atomic<size_t>& thread_regions, ThreadStore& store, unsigned worker)
      : Profiler(run, selection, thread_regions), store_(store), worker_(worker) {}

  void end_thread(const reader::Thread& thread) { store_.add(finish_thread(thread), worker_); }

 private:
  ThreadStore& store_;
  unsigned worker_;
};

using Profilers = std::deque<StoringProfiler>;

TimeSplit time_awake(std::span<const ThreadProfile> threads) {
  TimeSplit awake, asleep;
  for (const ThreadProfile& thread : threads)
    (thread.is_asleep() ? asleep : awake).add(thread.time);
  return awake.recorded() + awake.paused != 0 ? awake : asleep;
}

std::vector<RegionTotals> merge_regions(const Profilers& profilers) {
  std::map<reader::RegionIndex, RegionTotals> merged;
  for (const Profiler& profiler : profilers) {
    for (const auto& [region, totals] : profiler.regions) merged[region].add(totals);
  }
  std::vector<RegionTotals> regions;
  regions.reserve(merged.size());
  for (auto& [region, totals] : merged) regions.emplace_back(std::move(totals)).region = region;
  std::stable_sort(regions.begin(), regions.end(),
                   [](const RegionTotals& a, const RegionTotals& b) { return a.self > b.self; });
  return regions;
}

ProcessProfile summarize(const reader::Process& process, std::span<const ThreadProfile> threads,
                         const reader::Selection& selection, const Profilers& profilers) {
  ProcessProfile summary;
  summary.process = &process;
  summary.threads = threads;
  summary.awake = time_awake(threads);
  summary.working = summary.span = selection.window().within({process.begin, process.end});
  for (const Profiler& profiler : profilers) {
    const auto working = profiler.working.find(process.index);
    if (working != profiler.working.end())
      summary.working = summary.working.within(working->second);
  }
  for (const ThreadProfile& thread : threads) {
    summary.thread_count += thread.count;
    summary.time.add(thread.time);
    summary.counters.add(thread.counters);
  }
  return summary;
}

}  // namespace

Profile::Profile(const reader::Run& run, const reader::Selection& selection)
    : run_(run), store_(std::make_unique<ThreadStore>()) {
  std::atomic<size_t> thread_regions = 0;
  Profilers profilers;
  for (unsigned i = 0; i < worker_count(); ++i)
    profilers.emplace_back(run, selection, thread_regions, *store_, i);
  reader::for_each_lane(run, selection, "Reading", [&](const reader::Lane& lane, unsigned worker) {
    lane.walk(profilers[worker]);
  });

  store_->finish();
  threads = list_threads(*store_);
  awake = time_awake(threads);
  regions = merge_regions(profilers);
  has_thread_regions = thread_regions <= max_thread_regions;
  for (const ThreadProfile& thread : threads) events += thread.events;
  for (const RegionTotals& totals : regions) shared_time_ += is_idle(totals) ? 0 : totals.self;
  shared_time_ = std::max<double>(shared_time_, awake.recorded() + awake.paused);
  std::vector<const LockCollector*> collectors;
  for (const Profiler& profiler : profilers) {
    collectors.push_back(&profiler.locks);
    for (const auto& [label, totals] : profiler.values) values[label].add(totals);
    for (size_t kind = 0; kind < records.size(); ++kind) records[kind] += profiler.records[kind];
  }
  locks = LockCollector::merge(collectors);

  std::set<std::string_view> host_names;
  auto first = threads.begin();
  for (const reader::Process& process : run.processes) {
    const auto end = std::find_if(
        first, threads.end(), [&](const ThreadProfile& t) { return t.process != process.index; });
    // A process whose every record was lost is still part of the whole.
    if (first != end || selection.is_all()) {
      const auto& added =
          processes.emplace_back(summarize(process, {first, end}, selection, profilers));
      span = span.joined(added.span);
      time.add(added.time);
      counters.add(added.counters);
      lost += process.lost;
      thread_count += added.thread_count;
      ranks += process.is_mpi;
      host_names.insert(process.host);
    }
    first = end;
  }
  hosts = host_names.size();
}

Profile::~Profile() = default;

void Profile::for_each_thread(const std::function<void(const ThreadProfile&)>& use) const {
  store_->for_each(use);
}

bool Profile::is_idle(const RegionTotals& totals) const {
  return run_.regions[totals.region].activity() == Activity::other_wait;
}

std::optional<double> Profile::share_of(const RegionTotals& totals) const {
  if (is_idle(totals)) return {};
  return percent(totals.self, shared_time_);
}

}  // namespace lifeline::analysis
