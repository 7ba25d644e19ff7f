// The callbacks around every way to start a process.
#pragma once

#include <sys/types.h>

namespace lifeline::core {

// The clients' pre_fork results, kept off the stack, which a vfork child overwrites.
struct ForkData;

// Runs pre_fork. Null if this fork is not reported; the functions below accept that.
ForkData* begin_fork();

// Runs post_fork. `child` is -1 on failure.
void end_fork_in_parent(ForkData* data, pid_t child);

// In a child with a copy of our memory: makes the caller its main thread and runs init_process.
// After monitor_real_fork, `with_callbacks` is false.
void end_fork_in_child(ForkData* data, bool with_callbacks = true);

}  // namespace lifeline::core
