// Reads --speedups, alike in `monitor-trace` and in the traced process.
#pragma once

#include <charconv>

#include "callbacks/trace/format/option_values.hpp"

namespace lifeline::options {

inline constexpr unsigned max_speedup = 100;

// Without 0%, which every prediction is measured against and so is always tried.
struct Speedups {
  uint8_t percents[max_speedup] = {};  // Rising.
  unsigned count = 0;
};

// Nothing unless `text` is a list of whole percentages.
inline std::optional<Speedups> parse_speedups(std::string_view text) {
  bool chosen[max_speedup + 1] = {};
  bool good = true, any = false;
  const auto choose = [&](std::string_view item) {
    unsigned percent = 0;
    const auto [end, error] = std::from_chars(item.begin(), item.end(), percent);
    good = good && error == std::errc() && end == item.end() && percent <= max_speedup;
    any = true;
    if (good) chosen[percent] = true;
  };
  for_each_item(text, choose, ",; \t\n%");
  if (!good || !any) return std::nullopt;
  Speedups list;
  for (unsigned percent = 1; percent <= max_speedup; ++percent) {
    if (chosen[percent]) list.percents[list.count++] = percent;
  }
  return list;
}

}  // namespace lifeline::options
