#include "tools/monitor-trace/analysis/thread_origins.hpp"

#include <mutex>
#include <set>
#include <utility>

#include <algorithm>
#include <deque>
#include <map>
#include "tools/monitor-trace/analysis/sampled_stack.hpp"
#include "tools/monitor-trace/reader/walk.hpp"

namespace lifeline::analysis {
namespace {

using reader::Code;

// Threads that start one another without end share a path from this generation on.
constexpr unsigned max_generations = 16;

struct Creation {
  uint32_t thread, creator;
  const std::vector<Code>* stack;
};

struct Creations {
  std::mutex mutex;
  std::set<std::vector<Code>> stacks;
  std::vector<std::deque<Creation>> by_process;
};

class CreationCollector : public reader::Visitor {
 public:
  CreationCollector(const reader::Process& process, Creations& found)
      : process_(process), found_(found), stack_(process.modules) {}

  void begin_thread(const reader::Thread& thread) {
    thread_ = thread.number;
    stack_.clear();
  }

  void record(const format::RawRecord& record, reader::Time, reader::Call*) {
    if (stack_.take(record) && record.is<format::CreationStack>()) {
      pending_.assign(stack_.cut() ? 1 : 0, remark(Remark::unknown_callers));
      pending_.insert(pending_.end(), stack_.frames().begin(), stack_.frames().end());
    } else if (record.is<format::ThreadCreate>()) {
      const std::lock_guard lock(found_.mutex);
      found_.by_process[process_.index].push_back(
          {static_cast<uint32_t>(record.as<format::ThreadCreate>().thread), thread_,
           &*found_.stacks.insert(std::exchange(pending_, {})).first});
    }
  }

 private:
  const reader::Process& process_;
  Creations& found_;
  SampledStack stack_;
  std::vector<Code> pending_;
  uint32_t thread_ = 0;
};

}  // namespace

ThreadOrigins::ThreadOrigins(const reader::Run& run, const reader::Selection& selection,
                             CodePaths& paths)
    : processes_(run.processes.size()) {
  Creations found;
  found.by_process.resize(run.processes.size());
  const reader::Selection processes{
      .ranks = selection.ranks, .pids = selection.pids, .threads = {}};
  reader::for_each_lane(run, processes, "Finding threads", [&](const reader::Lane& lane, unsigned) {
    if (lane.process.blocks.threads.size() == 1) return;
    CreationCollector collector(lane.process, found);
    lane.walk(collector);
  });

  std::map<std::string, uint32_t> programs;
  for (const reader::Process& process : run.processes) {
    if (selection.has(process)) programs.try_emplace(process.program(), process.index);
  }
  for (const reader::Process& process : run.processes) {
    if (!selection.has(process)) continue;
    ProcessOrigins& origins = processes_[process.index];
    if (programs.size() > 1) {
      origins.first_thread =
          paths.extend(CodePaths::root, remark(Remark::program, programs[process.program()]));
    }
    origins.unseen_threads = paths.extend(origins.first_thread, remark(Remark::thread));
    // A creator has a lower number than its threads, so it has been placed before them.
    std::deque<Creation> creations = std::move(found.by_process[process.index]);
    std::sort(creations.begin(), creations.end(),
              [](const Creation& a, const Creation& b) { return a.thread < b.thread; });
    origins.created.reserve(creations.size());
    for (const auto& [thread, creator, stack] : creations) {
      const Origin* const parent = origins.find(creator);
      Origin origin{thread, origins.of(creator), parent != nullptr ? parent->generation + 1 : 1};
      if (origin.generation <= max_generations) {
        for (const Code code : *stack) origin.path = paths.extend(origin.path, code);
        origin.path = paths.extend(origin.path, remark(Remark::thread));
      }
      origins.created.push_back(origin);
    }
  }
}

const ThreadOrigins::Origin* ThreadOrigins::ProcessOrigins::find(uint32_t thread) const {
  const auto found = std::partition_point(created.begin(), created.end(),
                                          [&](const Origin& each) { return each.thread < thread; });
  return found != created.end() && found->thread == thread ? &*found : nullptr;
}

CodePaths::Id ThreadOrigins::ProcessOrigins::of(uint32_t thread) const {
  if (thread == 0) return first_thread;
  const Origin* const origin = find(thread);
  return origin != nullptr ? origin->path : unseen_threads;
}

CodePaths::Id ThreadOrigins::of(const reader::Thread& thread) const {
  return processes_[thread.process].of(thread.number);
}

}  // namespace lifeline::analysis
