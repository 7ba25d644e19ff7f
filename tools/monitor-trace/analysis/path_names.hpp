#pragma once

#include <vector>

#include "tools/monitor-trace/reader/run.hpp"

namespace lifeline::analysis {

// What a call path shows for one frame, outermost first; all but the first were inlined. It is
// empty for Lifeline's own code. A function without a name is called after the offset of its start,
// so that its samples stay together. Takes the remarks of code_paths.hpp too.
std::vector<reader::Frame> path_frames(const reader::Run& run, reader::Code code);

// Stands for the time in Lifeline's own code.
inline constexpr char own_code_name[] = "[lifeline]";
inline constexpr char generated_code_name[] = "[generated code]";

}  // namespace lifeline::analysis
