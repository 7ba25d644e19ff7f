#pragma once

#include "tools/monitor-trace/reader/region.hpp"

namespace lifeline::exports {

// A visit to a progress or latency point.
struct Point {
  enum Kind : uint32_t { progress, latency_begin, latency_end };

  Kind kind;
  reader::RegionIndex label;
};

}  // namespace lifeline::exports
