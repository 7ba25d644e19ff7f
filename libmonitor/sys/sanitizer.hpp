#pragma once

// The runtime of every sanitizer defines it.
extern "C" __attribute__((weak, visibility("default"))) void __sanitizer_set_report_path(
    const char*);

namespace lifeline::sys {

inline bool has_sanitizer() { return __sanitizer_set_report_path != nullptr; }

}  // namespace lifeline::sys
