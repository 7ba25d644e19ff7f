#pragma once

#include "tools/monitor-trace/analysis/communication.hpp"
#include "tools/monitor-trace/analysis/efficiency.hpp"
#include "tools/monitor-trace/analysis/profile.hpp"
#include "tools/monitor-trace/analysis/trace.hpp"

namespace lifeline::analysis {

// All the figures of the selected part of a trace.
struct Analysis {
  Analysis(const Trace& trace, const reader::Selection& selection)
      : trace(trace),
        run(trace.run()),
        selection(selection),
        profile(run, selection),
        communication(run, trace.exchanges(), selection),
        efficiency(profile) {}

  const Trace& trace;
  const reader::Run& run;
  const reader::Selection selection;
  const Profile profile;
  const Communication communication;
  const Efficiency efficiency;
};

}  // namespace lifeline::analysis
