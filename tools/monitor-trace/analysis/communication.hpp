#pragma once

#include <map>
#include <vector>

#include "tools/monitor-trace/analysis/exchanges.hpp"
#include "tools/monitor-trace/reader/selection.hpp"

namespace lifeline::analysis {

// Time that ranks spent in MPI only because another had not yet come.
struct Delays {
  Time total = 0;
  uint64_t count = 0;
  std::vector<Time> suffered, caused;  // by index into Run::processes
  std::map<reader::RegionIndex, Time> by_call;
};

struct MatrixCell {
  int from, to;  // the first rank of each group
  uint64_t messages, bytes;
};

// The messages and collectives of which a selected thread had a part in the selected time.
struct Communication {
  Communication(const reader::Run& run, const Exchanges& exchanges,
                const reader::Selection& selection);

  uint64_t sent = 0, received = 0, matched = 0;
  uint64_t unmatched_sends = 0, unmatched_receives = 0;
  uint64_t bytes_sent = 0, bytes_received = 0;
  uint64_t collectives = 0;

  // Ranks are grouped only when there would be more than 2^18 cells.
  std::vector<MatrixCell> matrix;
  int ranks_per_cell = 1;

  Delays late_senders, late_arrivals;
};

}  // namespace lifeline::analysis
