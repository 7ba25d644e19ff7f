#pragma once

#include <otf2/otf2.h>

#include <atomic>
#include <string>
#include <vector>

#include "tools/monitor-trace/export/communicators.hpp"
#include "tools/monitor-trace/support/numbering.hpp"

namespace lifeline::exports::otf2 {

// How events refer to the definitions, which are written after them. A location is a row's index,
// and a region, the string of its name and a counter's metric have their index in the run. A
// parameter is a Point::Kind, whose value is the point's name.
struct References {
  explicit References(const Request& request)
      : run(request.run),
        rows(request),
        communicators(run, rows),
        event_counts(rows.all().size()) {}

  OTF2_MetricRef metric_of(reader::RegionIndex label) {
    return run.counters.size() + labels.number_of(label);
  }

  // Each process's threads have a communicator, after those of MPI.
  OTF2_CommRef threads_of(const Row& row) const {
    return communicators.all().size() + row.process_place;
  }

  const reader::Run& run;
  const Rows rows;
  const Communicators communicators;
  std::vector<uint64_t> event_counts;  // by row
  Numbering<reader::RegionIndex> labels;
  Numbering<std::string> sampled_functions;  // Their regions follow the run's.
  Numbering<std::pair<OTF2_CallingContextRef, uint32_t>> contexts;  // a caller and such a function
  std::atomic<uint64_t> sampling_period_ns = 0;                     // the weight of some sample
};

void write_definitions(OTF2_Archive* archive, const References& references);

}  // namespace lifeline::exports::otf2
