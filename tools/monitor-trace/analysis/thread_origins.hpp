#pragma once

#include <vector>

#include "tools/monitor-trace/analysis/code_paths.hpp"
#include "tools/monitor-trace/reader/run.hpp"
#include "tools/monitor-trace/reader/selection.hpp"
#include "tools/monitor-trace/reader/visitor.hpp"

namespace lifeline::analysis {

// The call path that each thread's samples hang under: that of the call which created it, which in
// turn hangs under its creator's. A run of several programs has a root for each.
class ThreadOrigins {
 public:
  // Adds them to `paths`. Only the selection's processes count: a creator may be outside the rest.
  ThreadOrigins(const reader::Run& run, const reader::Selection& selection, CodePaths& paths);

  CodePaths::Id of(const reader::Thread& thread) const;

 private:
  struct Origin {
    uint32_t thread;
    CodePaths::Id path;
    uint32_t generation;
  };
  struct ProcessOrigins {
    // Null if that thread's creation was not seen.
    const Origin* find(uint32_t thread) const;
    CodePaths::Id of(uint32_t thread) const;

    CodePaths::Id first_thread = CodePaths::root;
    CodePaths::Id unseen_threads = CodePaths::root;
    std::vector<Origin> created;  // by thread
  };

  std::vector<ProcessOrigins> processes_;
};

}  // namespace lifeline::analysis
