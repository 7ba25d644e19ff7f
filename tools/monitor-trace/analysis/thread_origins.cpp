#include "tools/monitor-trace/analysis/thread_origins.hpp"

#include <mutex>
#include <set>
#include <utility>

#include "tools/monitor-trace/analysis/sampled_stack.hpp"
#include "tools/monitor-trace/reader/walk.hpp"

namespace lifeline::analysis {
namespace {

using reader::Code;

// Threads that start one another without end share a path from this generation on.
constexpr unsigned max_generations = 16;

struct Creation {
  uint32_t creator;
  const std::vector<Code>* stack;
};

struct Creations {
  std::mutex mutex;
  std::set<std::vector<Code>> stacks;
  std::vector<std::map<uint64_t, Creation>> by_process;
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
      found_.by_process[process_.index][record.as<format::ThreadCreate>().thread] = {
          thread_, &*found_.stacks.insert(std::exchange(pending_, {})).first};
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
    std::map<uint64_t, unsigned> generations;
    for (const auto& [number, creation] : found.by_process[process.index]) {
      reader::Thread creator;
      creator.process = process.index;
      creator.number = creation.creator;
      CodePaths::Id path = of(creator);
      if ((generations[number] = generations[creation.creator] + 1) <= max_generations) {
        for (const Code code : *creation.stack) path = paths.extend(path, code);
        path = paths.extend(path, remark(Remark::thread));
      }
      origins.created[number] = path;
    }
  }
}

CodePaths::Id ThreadOrigins::of(const reader::Thread& thread) const {
  const ProcessOrigins& origins = processes_[thread.process];
  if (thread.number == 0) return origins.first_thread;
  const auto created = origins.created.find(thread.number);
  return created != origins.created.end() ? created->second : origins.unseen_threads;
}

}  // namespace lifeline::analysis
