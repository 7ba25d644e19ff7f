// Kinds 96 to 107: call-path samples.
#pragma once

#include "callbacks/trace/format/record.hpp"

namespace lifeline::format {

// A call path: a frame under the path `parent`, which is 0 at the root.
LIFELINE_RECORD(StackDefinition, stack, 96, process, (Number, id), (Number, parent),
                (Address, address));

LIFELINE_RECORD(Sample, sample, 97, event, (Number, stack), (Number, weight_ns));

}  // namespace lifeline::format
