#include "tools/monitor-trace/reader/run.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "callbacks/trace/format/option_values.hpp"
#include "tools/monitor-trace/reader/endings.hpp"
#include "tools/monitor-trace/reader/load_process.hpp"
#include "tools/monitor-trace/support/failure.hpp"
#include "tools/monitor-trace/support/parallel.hpp"
#include "tools/monitor-trace/support/progress.hpp"

namespace lifeline::reader {
namespace {

std::vector<Process> load_all(const RunFiles& files, Run& run, SharedNames& names) {
  std::vector<std::optional<Process>> loaded(files.paths.size());
  Progress progress("Opening", loaded.size());
  parallel_for(loaded.size(), [&](size_t i, unsigned) {
    loaded[i] = load_process(files.paths[i], run, names);
    progress.advance(1);
  });
  std::vector<Process> processes;
  processes.reserve(loaded.size());
  for (auto& process : loaded) {
    if (process) processes.push_back(std::move(*process));
  }
  return processes;
}

// Folders that were copied together may hold a file twice. The later copy has more.
void drop_copies(std::vector<Process>& processes) {
  const auto identity = [](const Process& p) {
    return std::tie(p.start_realtime_ns, p.host, p.pid);
  };
  std::stable_sort(processes.begin(), processes.end(), [&](const Process& a, const Process& b) {
    return identity(a) != identity(b) ? identity(a) < identity(b) : a.end > b.end;
  });
  const auto same = [&](const Process& a, const Process& b) { return identity(a) == identity(b); };
  processes.erase(std::unique(processes.begin(), processes.end(), same), processes.end());
}

// Takes processes in the order in which they began. The nth to have some rank in a world of some
// size belongs to the nth job of that size.
void number_jobs(std::vector<Process>& processes) {
  std::map<std::pair<int, int>, int> seen, jobs;
  for (Process& process : processes) {
    if (!process.is_mpi) continue;
    const int turn = seen[{process.world_size, process.rank}]++;
    process.job = jobs.try_emplace({process.world_size, turn}, jobs.size()).first->second;
  }
}

void put_ranks_first(std::vector<Process>& processes) {
  const auto order = [](const Process& p) {
    return std::tuple(!p.is_mpi, p.job, p.is_mpi ? p.rank : 0);
  };
  std::stable_sort(processes.begin(), processes.end(),
                   [&](const Process& a, const Process& b) { return order(a) < order(b); });
  for (size_t i = 0; i < processes.size(); ++i) processes[i].index = i;
}

void unify_names(Run& run, SharedNames& names) {
  const std::vector<uint32_t> region_places = names.regions.move_to(run.regions);
  std::vector<std::string> counters;
  const std::vector<uint32_t> counter_places = names.counters.move_to(counters);
  options::for_each_item(format::built_in_counters,
                         [&](std::string_view name) { run.counters.emplace_back(name); });
  const auto place_counter = [&](uint32_t& number) {
    const std::string& name = counters[counter_places[number]];
    number = std::find(run.counters.begin(), run.counters.end(), name) - run.counters.begin();
    if (number == run.counters.size()) run.counters.push_back(name);
  };
  for (Process& process : run.processes) {
    for (LocalRegion& local : process.regions) local.region = region_places[local.region];
    std::for_each(process.counters.begin(), process.counters.end(), place_counter);
    std::for_each(process.region_counters.begin(), process.region_counters.end(), place_counter);
  }
}

}  // namespace

void Run::apply_clock_shifts() {
  Time start = never;
  for (const Process& process : processes) {
    start = std::min(start, process.clock.corrected(process.begin));
  }
  start_realtime_ns += start;
  end = 0;
  for (Process& process : processes) {
    process.clock.shift_all(-start);
    process.begin = process.clock.corrected(process.begin);
    process.end = process.clock.corrected(process.end);
    for (Interval& pause : process.pauses.spans) {
      pause = {process.clock.corrected(pause.begin), process.clock.corrected(pause.end)};
    }
    end = std::max(end, process.end);
  }
}

std::unique_ptr<Run> open_run(const RunFiles& files) {
  auto run = std::make_unique<Run>();
  run->key = files.key;
  run->start_realtime_ns = files.start_realtime_ns;
  SharedNames names;
  run->processes = load_all(files, *run, names);
  if (run->processes.empty()) {
    const auto reasons = run->damage.sentences();
    throw Failure(reasons.empty()
                      ? "run " + files.key + " has no trace file: no process could record into it"
                      : "run " + files.key + " has no readable file. " + reasons.front());
  }
  drop_copies(run->processes);
  number_jobs(run->processes);
  put_ranks_first(run->processes);
  unify_names(*run, names);
  resolve_endings(*run);
  return run;
}

}  // namespace lifeline::reader
