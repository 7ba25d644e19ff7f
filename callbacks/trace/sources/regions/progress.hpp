#pragma once

#include <atomic>

#include "callbacks/trace/format/records/regions.hpp"

namespace lifeline::trace {

enum class Point { progress, latency_begin, latency_end };

// If set, gets each progress and latency point in place of the trace. May run in a signal handler.
using PointListener = void (*)(Point point, format::RegionId label);
[[gnu::visibility("hidden")]] inline constinit std::atomic<PointListener> point_listener{nullptr};

}  // namespace lifeline::trace
