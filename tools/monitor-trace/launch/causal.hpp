#pragma once

#include "tools/monitor-trace/launch/launch.hpp"

namespace lifeline::launch {

// As `launch`, with virtual-speedup experiments in place of a recording.
[[noreturn]] void launch_causal(const Request& request);

}  // namespace lifeline::launch
