// Which run this process belongs to, and who it is in that run.
#pragma once

#include <sys/types.h>

#include "callbacks/trace/format/records/lifecycle.hpp"

namespace lifeline::trace {

// Takes the run from the environment. With no launcher before it, this process starts one, and
// passes it on to its children.
void join_run();

// Absolute; a zero byte follows it.
std::string_view run_folder();

// The real time of the launch, in nanoseconds.
uint64_t run_launched();

format::ProcessBegin process_description(pid_t pid, bool forked);

}  // namespace lifeline::trace
