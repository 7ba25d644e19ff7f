// Kinds 96 to 107: call-path samples.
//
// A stack is written as a change to the thread's previous one: it is `address`, then `callers`
// going outward, then the `shared` outermost callers of the previous stack. Each item of `callers`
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

// At a thread's end: the CPU time for which it was sampled, and what its samples weighed in all,
// with those that fell in a pause.
LIFELINE_RECORD(SampledTime, sampled_time, 98, thread, (Number, cpu_us), (Number, weights_us));

// The process is sampled. `perf_events` is 0 if its first thread had only a timer.
LIFELINE_RECORD(Sampling, sampling, 99, process, (Number, period_ns), (Number, perf_events));

}  // namespace lifeline::format
