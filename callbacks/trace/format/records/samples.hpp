// Kinds 96 to 107: call-path samples.
//
// A stack is written as a change to the thread's previous one: it is `address`, then `callers`
// going outward, then the `shared` outermost frames of the previous stack. Each item of `callers`
// is the zigzag of its distance from the frame before it. A caller's address lies inside its call.
#pragma once

#include "callbacks/trace/format/record.hpp"

namespace lifeline::format {

// The stack is `cut` (1) if its outermost frames could not be found.
LIFELINE_RECORD(Sample, sample, 96, event, (Number, weight_ns), (Address, address),
                (Number, shared), (List, callers), (Number, cut));

// The stack of the thread's next ThreadCreate, without an innermost `address`: the first of the
// `callers` is at a distance from 0.
LIFELINE_RECORD(CreationStack, creation_stack, 97, thread, (Number, shared), (List, callers),
                (Number, cut));

// At a thread's end: its CPU time less the weights of its samples.
LIFELINE_RECORD(SampleRemainder, sample_remainder, 98, event, (Signed, cpu_ns));

}  // namespace lifeline::format
