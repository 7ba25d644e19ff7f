#pragma once

#include "tools/monitor-trace/export/output/destination.hpp"
#include "tools/monitor-trace/report/input.hpp"

namespace lifeline::exports {

enum class RowSharing { automatic, never, always };

// What a format is asked to write, and where.
struct Request {
  const report::Input& input;
  const Destination& destination;
  RowSharing sharing;
  const reader::Run& run = input.trace.run();
  const reader::Selection& selection = input.selection;
};

}  // namespace lifeline::exports
