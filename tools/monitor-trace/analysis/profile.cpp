#include "tools/monitor-trace/analysis/profile.hpp"

#include <tuple>

#include "tools/monitor-trace/analysis/profiler.hpp"
#include "tools/monitor-trace/reader/walk.hpp"

namespace lifeline::analysis {
namespace {

using Profilers = std::deque<Profiler>;

// A thread that records after it has given up its stream goes on in another.
void append(ThreadProfile& thread, ThreadProfile& later) {
  thread.end = later.end;
  thread.time.add(later.time);
  thread.events += later.events;
  if (!later.counters.entries().empty()) thread.counters = later.counters;
  for (RegionTotals& region : later.regions) {
    const auto same =
        std::find_if(thread.regions.begin(), thread.regions.end(),
                     [&](const RegionTotals& r) { return r.region == region.region; });
    same == thread.regions.end() ? thread.regions.push_back(region) : same->add(region);
  }
}

std::vector<ThreadProfile> merge_threads(Profilers& profilers) {
  size_t count = 0;
  for (const Profiler& profiler : profilers) count += profiler.threads.size();
  std::vector<ThreadProfile> threads;
  threads.reserve(count);
  for (Profiler& profiler : profilers) {
    for (; !profiler.threads.empty(); profiler.threads.pop_front()) {
      threads.push_back(std::move(profiler.threads.front()));
    }
  }
  std::sort(threads.begin(), threads.end(), [](const ThreadProfile& a, const ThreadProfile& b) {
    return std::tie(a.process, a.number, a.begin) < std::tie(b.process, b.number, b.begin);
  });
  size_t kept = 0;
  for (size_t i = 0; i < threads.size(); ++i) {
    if (kept != 0 && threads[kept - 1].process == threads[i].process &&
        threads[kept - 1].number == threads[i].number) {
      append(threads[kept - 1], threads[i]);
    } else {
      std::swap(threads[kept++], threads[i]);
    }
  }
  threads.resize(kept);
  return threads;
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
  summary.working = summary.span = selection.window().within({process.begin, process.end});
  for (const Profiler& profiler : profilers) {
    const auto working = profiler.working.find(process.index);
    if (working != profiler.working.end())
      summary.working = summary.working.within(working->second);
  }
  for (const ThreadProfile& thread : threads) {
    summary.time.add(thread.time);
    summary.counters.add(thread.counters);
  }
  return summary;
}

}  // namespace

Profile::Profile(const reader::Run& run, const reader::Selection& selection) {
  std::atomic<size_t> thread_regions = 0;
  Profilers profilers;
  for (unsigned i = 0; i < worker_count(); ++i)
    profilers.emplace_back(run, selection, thread_regions);
  reader::for_each_lane(run, selection, "Reading", [&](const reader::Lane& lane, unsigned worker) {
    lane.walk(profilers[worker]);
  });

  threads = merge_threads(profilers);
  regions = merge_regions(profilers);
  has_thread_regions = thread_regions <= max_thread_regions;
  for (ThreadProfile& thread : threads) {
    events += thread.events;
    if (!has_thread_regions) thread.regions = {};
  }
  std::vector<const LockCollector*> collectors;
  for (const Profiler& profiler : profilers) {
    collectors.push_back(&profiler.locks);
    for (const auto& [label, totals] : profiler.values) values[label].add(totals);
    for (size_t kind = 0; kind < records.size(); ++kind) records[kind] += profiler.records[kind];
  }
  locks = LockCollector::merge(collectors);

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
    }
    first = end;
  }
}

const ProcessProfile* Profile::process(uint32_t index) const {
  const auto found =
      std::partition_point(processes.begin(), processes.end(),
                           [&](const ProcessProfile& p) { return p.process->index < index; });
  return found != processes.end() && found->process->index == index ? &*found : nullptr;
}

const ThreadProfile* ProcessProfile::thread(uint32_t number) const {
  const auto found = std::partition_point(
      threads.begin(), threads.end(), [&](const ThreadProfile& t) { return t.number < number; });
  return found != threads.end() && found->number == number ? &*found : nullptr;
}

}  // namespace lifeline::analysis
