// Samples find the locations, drive the virtual speedup, and pause threads that never synchronise.
#pragma once

namespace lifeline::causal {

void configure_samples(bool locations_are_named);

}  // namespace lifeline::causal
