#pragma once

#include "callbacks/trace/sources/samples/unwind/eh_frame.hpp"
#include "callbacks/trace/sources/samples/unwind/frame_rule.hpp"

namespace lifeline::unwind {

// Runs a function's call-frame instructions as far as `address`. False if they make no sense.
bool derive_rule(const FunctionEntry& function, uint64_t address, FrameRule& rule);

}  // namespace lifeline::unwind
