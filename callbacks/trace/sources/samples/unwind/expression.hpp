#pragma once

#include "callbacks/trace/sources/samples/unwind/frame_rule.hpp"
#include "callbacks/trace/sources/samples/unwind/table_reader.hpp"

namespace lifeline::unwind {

// Reduces a DWARF expression, as it applies at `address`, to a formula. That covers what is written
// for PLT entries, realigned stacks and signal frames; anything else gives an unknown value.
Formula simplify(TableReader expression, uint64_t address);

}  // namespace lifeline::unwind
