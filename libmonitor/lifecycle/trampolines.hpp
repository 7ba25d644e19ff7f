// The outermost frames of main and of each thread. Profilers know them by these names.
#pragma once

#include "libmonitor/lifecycle/state.hpp"

LIFELINE_EXPORT int monitor_main(int argc, char** argv, char** envp);

// Takes the thread's slot.
LIFELINE_EXPORT void* monitor_begin_thread(void* slot);
