// PAPI inside someone else's process. What fails here is reported once, and counts nothing.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace lifeline::trace::papi {

// In each process, before its threads start.
void load(std::span<const std::string_view> names);

// Returns this thread's event set, or -1.
int start_thread();
void stop_thread(int set);

// Safe in a signal handler.
bool read(int set, uint64_t* values);

}  // namespace lifeline::trace::papi
