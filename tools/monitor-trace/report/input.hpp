#pragma once

#include <string>
#include <vector>

#include "tools/monitor-trace/analysis/trace.hpp"
#include "tools/monitor-trace/reader/folder.hpp"
#include "tools/monitor-trace/reader/selection.hpp"

namespace lifeline::report {

// What the user typed to say which part of which run to read.
struct InputOptions {
  std::string folder;
  std::string run;
  std::vector<std::string> ranks, pids, threads;
  std::string from, to;
};

// The run and the selection that the options name. Throws Failure.
struct Input {
  explicit Input(const InputOptions& options);

  const std::string folder;
  const reader::Selection selection;
  const std::vector<reader::RunFiles> runs;  // all in the folder, oldest first
  const size_t chosen;
  const analysis::Trace trace;

  // "run 1234 in trace (the newest of 3)"
  std::string description() const;
  // For a walk that met no thread.
  [[noreturn]] void refuse_filters() const;
};

}  // namespace lifeline::report
