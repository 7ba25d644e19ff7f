// Getting the other threads to run a callback, each on itself, by sending them a signal.
#pragma once

#include "libmonitor/lifecycle/registry.hpp"

namespace lifeline::core {

// From the value of MONITOR_SHOOTDOWN_SIGNAL, which may be null.
void choose_shootdown_signal(const char* setting);

// Call it before the first thread starts. A debugger would stop at the usual signal.
void hide_shootdown_from_debugger();

// Returns when every other thread has had its fini_thread or has been given up on.
void shoot_down_threads();

// After a failed exec: returns when the threads that were shot down are live again.
void revive_threads();

// Wakes whoever waits in one of the above for this thread's state.
void announce_change(Thread& thread);

// Whether a signal is the one sent by the above. Its receiver calls answer_shootdown.
bool is_shootdown(const siginfo_t& info);
void answer_shootdown();

}  // namespace lifeline::core
