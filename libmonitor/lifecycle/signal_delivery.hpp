// What happens when a signal arrives: the shootdown's is answered, clients see theirs first, and
// the rest goes to the program's action.
#pragma once

#include <csignal>

namespace lifeline::core {

// The one handler that the kernel knows.
void on_signal(int signal, siginfo_t* info, void* context);

// For a signal that sigwait or its like has taken. Returns whether it was ours or a client's.
bool consume_awaited_signal(siginfo_t& info);

// Ends the process by the signal's default action, with no callback.
void die_now(int signal);

}  // namespace lifeline::core
