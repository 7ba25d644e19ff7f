// When events are recorded: inside the time window, unless the program has paused recording.
#pragma once

#include <atomic>

#include "callbacks/trace/format/file.hpp"

namespace lifeline::trace {

// For all threads of the process. A region that is open at a pause still gets its leave.
void pause_recording();
void resume_recording();

// The rest is the recorder's own.

// Before this time, events are recorded with no further question. It is 0 during a pause.
[[gnu::visibility("hidden")]] inline constinit std::atomic<format::Ticks> recording_until{0};

void begin_control();  // In each new file.
bool decide_recording(format::Ticks time);

inline bool recording_at(format::Ticks time) {
  return time < recording_until.load(std::memory_order_relaxed) || decide_recording(time);
}

}  // namespace lifeline::trace
