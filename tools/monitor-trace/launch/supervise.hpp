// Stands in for a child process, for whoever started us.
#pragma once

#include <functional>

namespace lifeline::launch {

// Calls `exec` in a child, which has our signal state, and returns its wait status. Meanwhile the
// signals that other processes send us go to the child.
int run_and_wait(const std::function<void()>& exec);

// Exits, or dies of a signal, as this wait status says.
[[noreturn]] void end_like(int status);

}  // namespace lifeline::launch
