#include "tools/monitor-trace/analysis/causal_runs.hpp"

#include <algorithm>

#include "tools/monitor-trace/analysis/causal_outliers.hpp"
#include "tools/monitor-trace/support/failure.hpp"

namespace lifeline::analysis {
namespace {

constexpr uint64_t most_stalled_percent = 1;

Location location_of(LocationKind kind, std::string_view name) {
  return {kind == LocationKind::line ? kind : LocationKind::function, std::string(name)};
}

class ProcessReader {
 public:
  ProcessReader(const reader::Run& run, const reader::Process& process)
      : run_(run), process_(process) {}

  // Nothing if it had no part in a causal run.
  std::optional<CausalProcess> read(CausalRun& into) {
    bool is_causal = false;
    reader::for_each_process_record(run_, process_, [&](const format::RawRecord& record) {
      if (record.is<format::CausalBegin>()) {
        const auto begin = record.as<format::CausalBegin>();
        into.functions = begin.functions;
        into.lines = begin.lines;
        // It comes again after an exec that failed.
        if (std::exchange(is_causal, true)) result_.locations.clear();
      }
      if (record.is<format::Experiment>()) take(record.as<format::Experiment>());
      if (record.is<format::LocationTime>()) take(record.as<format::LocationTime>());
      if (record.is<format::CausalEnd>()) take(record.as<format::CausalEnd>());
    });
    if (!is_causal) return std::nullopt;
    result_.command = process_.command;
    result_.start_realtime_ns = process_.start_realtime_ns;
    result_.status = process_.status;
    result_.latency_spikes = mark_latency_spikes(result_.experiments);
    if (process_.ending != reader::Ending::exit) result_.whole_run.reset();
    return std::move(result_);
  }

 private:
  std::map<Goal, Visits> visits_of(const format::List& list) const {
    std::vector<uint64_t> numbers;
    list.for_each([&](uint64_t number) { numbers.push_back(number); });
    std::map<Goal, Visits> visits;
    for (size_t i = 0; i + format::numbers_per_point <= numbers.size();
         i += format::numbers_per_point) {
      const Goal goal{numbers[i + 1] == 0 ? GoalKind::throughput : GoalKind::latency,
                      run_.regions[process_.region(numbers[i]).region].name};
      visits[goal] = {numbers[i + 2], numbers[i + 3]};
    }
    return visits;
  }

  void take(const format::Experiment& record) {
    Experiment experiment{record.series,
                          location_of(record.kind, record.location),
                          static_cast<unsigned>(std::min<uint64_t>(record.speedup_percent, 100)),
                          record.duration_ns,
                          record.delay_ns,
                          record.selected_ns,
                          visits_of(record.visits)};
    if (record.series == 0) {
      result_.whole_run = std::move(experiment);
    } else {
      result_.experiments.push_back(std::move(experiment));
    }
  }

  void take(const format::LocationTime& record) {
    LocationTime& time = result_.locations[location_of(record.kind, record.location)];
    time.sampled_ns += record.sampled_ns;
    time.eligible_ns += record.eligible_ns;
  }

  void take(const format::CausalEnd& record) {
    result_.duration_ns = record.duration_ns;
    result_.period_ns = record.period_ns;
    result_.sampled_ns = record.sampled_ns;
    result_.stalled_ns = record.stalled_ns;
    result_.visits = visits_of(record.visits);
  }

  const reader::Run& run_;
  const reader::Process& process_;
  CausalProcess result_;
};

bool has_same_binaries(const reader::Run& a, const reader::Run& b) {
  for (const reader::Binary& one : a.symbols.binaries()) {
    for (const reader::Binary& other : b.symbols.binaries()) {
      if (one.path == other.path &&
          (one.build_id != other.build_id || one.modified_ns != other.modified_ns)) {
        return false;
      }
    }
  }
  return true;
}

std::string program_of(const CausalRun& run) {
  const std::string& command = run.processes.front().command;
  const std::string path = command.substr(0, command.find(' '));
  return path.substr(path.rfind('/') + 1);
}

}  // namespace

bool CausalRun::has_point_experiments() const {
  return std::any_of(processes.begin(), processes.end(),
                     [](const CausalProcess& process) { return !process.experiments.empty(); });
}

const Experiment* CausalRun::whole_run() const {
  const CausalProcess& busiest = processes.front();
  if (!busiest.whole_run || has_point_experiments() ||
      busiest.stalled_ns * 100 > busiest.duration_ns * most_stalled_percent) {
    return nullptr;
  }
  return &*busiest.whole_run;
}

std::vector<const Experiment*> CausalRuns::whole_runs() const {
  std::vector<const Experiment*> experiments;
  for (const CausalRun& run : runs) {
    const CausalProcess &own = run.processes.front(), &chosen = runs.front().processes.front();
    if (run.whole_run() != nullptr && own.command == chosen.command &&
        own.status == chosen.status) {
      experiments.push_back(run.whole_run());
    }
  }
  return experiments;
}

std::optional<CausalRun> read_causal_run(const reader::Run& run,
                                         const reader::Selection& selection) {
  CausalRun causal;
  for (const reader::Process& process : run.processes) {
    if (!selection.has(process)) continue;
    if (auto read = ProcessReader(run, process).read(causal)) {
      causal.processes.push_back(std::move(*read));
    }
  }
  if (causal.processes.empty()) return std::nullopt;
  std::stable_sort(causal.processes.begin(), causal.processes.end(),
                   [](const CausalProcess& a, const CausalProcess& b) {
                     return std::pair(a.experiments.size(), a.sampled_ns) >
                            std::pair(b.experiments.size(), b.sampled_ns);
                   });
  return causal;
}

CausalRuns read_causal_runs(const reader::Run& chosen, const std::vector<reader::RunFiles>& all,
                            const reader::Selection& selection) {
  CausalRuns result;
  std::optional<CausalRun> first = read_causal_run(chosen, selection);
  if (!first) return result;
  result.runs.push_back(std::move(*first));
  for (const reader::RunFiles& files : all) {
    if (files.key == chosen.key) continue;
    try {
      const auto run = reader::open_run(files);
      std::optional<CausalRun> causal = read_causal_run(*run, selection);
      if (!causal) continue;
      if (program_of(*causal) == program_of(result.runs.front()) &&
          has_same_binaries(chosen, *run)) {
        result.runs.push_back(std::move(*causal));
      } else {
        ++result.other_builds;
      }
    } catch (const Failure&) {
      ++result.unreadable;
    }
  }
  return result;
}

}  // namespace lifeline::analysis
