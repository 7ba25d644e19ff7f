#include "tools/monitor-trace/analysis/sample_collector.hpp"

#include <mutex>

#include "tools/monitor-trace/analysis/sampled_stack.hpp"
#include "tools/monitor-trace/analysis/thread_origins.hpp"
#include "tools/monitor-trace/reader/walk.hpp"

namespace lifeline::analysis {
namespace {

using reader::Code;
using Id = CodePaths::Id;

// Of a thread or a group, in nanoseconds.
struct Times {
  double cpu = 0;
  double weights = 0;
  double selected_cpu = 0;  // of threads that ended in the selected time
};

struct Group {
  Id origin;
  Code start_routine;
  Times times;
};

struct Groups {
  std::mutex mutex;
  std::map<std::pair<Id, Code>, size_t> numbers;
  std::vector<Group> all;

  size_t find(Id origin, Code start_routine) {
    const std::lock_guard lock(mutex);
    const auto [entry, is_new] = numbers.try_emplace({origin, start_routine}, all.size());
    if (is_new) all.push_back({origin, start_routine, {}});
    return entry->second;
  }

  void add(size_t number, const Times& times) {
    const std::lock_guard lock(mutex);
    all[number].times.cpu += times.cpu;
    all[number].times.weights += times.weights;
    all[number].times.selected_cpu += times.selected_cpu;
  }
};

// Adds unscaled weights to one worker's paths, under a root for each group.
class SampleCollector : public reader::Visitor {
 public:
  SampleCollector(const reader::Process& process, const reader::Selection& selection,
                  const ThreadOrigins& origins, Groups& groups, CollectedSamples& out)
      : process_(process),
        selection_(selection),
        origins_(origins),
        groups_(groups),
        out_(out),
        stack_(process.modules) {}

  void begin_thread(const reader::Thread& thread) {
    group_ = groups_.find(origins_.of(thread), thread.start_routine);
    root_ = out_.paths.extend(CodePaths::root, remark(Remark::group, group_));
    stack_.clear();
    path_.clear();
    times_ = {};
    unmeasured_ns_ = 0;
  }

  // A thread that was killed has only its weights to go by.
  void end_thread(const reader::Thread&) {
    times_.cpu += unmeasured_ns_;
    times_.weights += unmeasured_ns_;
    groups_.add(group_, times_);
  }

  void record(const format::RawRecord& record, reader::Time time, reader::Call*) {
    if (record.is<format::SampledTime>()) return take_times(record.as<format::SampledTime>(), time);
    const bool was_cut = stack_.cut();
    if (!stack_.take(record)) return;
    path_.resize(was_cut == stack_.cut() ? std::min(path_.size(), stack_.unchanged()) : 0);
    if (!record.is<format::Sample>()) return;
    const auto weight_ns = static_cast<double>(record.as<format::Sample>().weight_ns);
    unmeasured_ns_ += weight_ns;
    if (!is_selected(time)) return;
    out_.paths[current_path()].self_ns += weight_ns;
    ++out_.samples;
    out_.cut_samples += stack_.cut() ? 1 : 0;
  }

 private:
  bool is_selected(reader::Time time) const {
    return selection_.from <= time && time <= selection_.to;
  }

  void take_times(const format::SampledTime& measured, reader::Time time) {
    const double cpu_ns = 1e3 * static_cast<double>(measured.cpu_us);
    times_.cpu += cpu_ns;
    times_.weights += 1e3 * static_cast<double>(measured.weights_us);
    const bool paused = process_.pauses.total_in({time - 1, time}) != 0;
    if (is_selected(time) && !paused) times_.selected_cpu += cpu_ns;
    unmeasured_ns_ = 0;
  }

  Id current_path() {
    const Id base =
        stack_.cut() ? out_.paths.extend(root_, remark(Remark::unknown_callers)) : root_;
    for (const Code code : stack_.frames().subspan(path_.size())) {
      path_.push_back(out_.paths.extend(path_.empty() ? base : path_.back(), code));
    }
    return path_.back();
  }

  const reader::Process& process_;
  const reader::Selection& selection_;
  const ThreadOrigins& origins_;
  Groups& groups_;
  CollectedSamples& out_;
  SampledStack stack_;
  std::vector<Id> path_;  // for the outer frames of stack_
  size_t group_ = 0;
  Id root_ = CodePaths::root;
  Times times_;
  double unmeasured_ns_ = 0;
};

void merge(const CollectedSamples& part, const std::vector<Group>& groups,
           CollectedSamples& whole) {
  struct Target {
    Id path;
    double scale;
  };
  std::vector<Target> targets(part.paths.size());
  for (Id id = 1; id < part.paths.size(); ++id) {
    const CodePaths::Path& path = part.paths[id];
    if (path.parent == CodePaths::root) {
      const Group& group = groups[path.code.offset];
      targets[id] = {group.origin, group.times.cpu / std::max(group.times.weights, 1.0)};
      continue;
    }
    const Target parent = targets[path.parent];
    targets[id] = {whole.paths.extend(parent.path, path.code), parent.scale};
    whole.paths[targets[id].path].self_ns += path.self_ns * parent.scale;
  }
  whole.samples += part.samples;
  whole.cut_samples += part.cut_samples;
}

}  // namespace

CollectedSamples collect_samples(const reader::Run& run, const reader::Selection& selection) {
  CollectedSamples whole;
  const ThreadOrigins origins(run, selection, whole.paths);
  Groups groups;
  std::vector<CollectedSamples> parts(worker_count());
  // A stack depends on those before it, and a scale on the thread's end.
  const reader::Selection all_times{selection.ranks, selection.pids, selection.threads};
  reader::for_each_lane(
      run, all_times, "Reading samples", [&](const reader::Lane& lane, unsigned worker) {
        SampleCollector collector(lane.process, selection, origins, groups, parts[worker]);
        lane.walk(collector);
      });
  for (const CollectedSamples& part : parts) merge(part, groups.all, whole);
  for (const Group& group : groups.all) {
    if (group.times.weights != 0) continue;
    Id path = group.origin;
    if (group.start_routine.offset != 0) path = whole.paths.extend(path, group.start_routine);
    path = whole.paths.extend(path, remark(Remark::not_sampled));
    whole.paths[path].self_ns += group.times.selected_cpu;
  }
  return whole;
}

}  // namespace lifeline::analysis
