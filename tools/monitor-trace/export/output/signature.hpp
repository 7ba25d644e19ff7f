#pragma once

#include <filesystem>
#include <string_view>

namespace lifeline::exports {

// Stands near the start or the end of each exported file whose format has room for it, so that a
// later export can tell what it may replace.
inline constexpr std::string_view signature = "Exported by Lifeline's monitor-trace";

// For a format without that room: whether the start of a file is like what it writes.
using Recognizer = bool (*)(std::string_view start);

bool is_earlier_export(const std::filesystem::path& file, Recognizer recognizes);

}  // namespace lifeline::exports
