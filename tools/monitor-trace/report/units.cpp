#include "tools/monitor-trace/report/units.hpp"

#include <fmt/core.h>

#include <cmath>
#include <initializer_list>

namespace lifeline::report {
namespace {

// Three figures, in the largest unit that leaves at least 1. The first unit has no fractions.
std::string scaled(double value, std::initializer_list<std::string_view> units) {
  const auto* unit = units.begin();
  for (; std::abs(value) >= 999.5 && unit + 1 != units.end(); ++unit) value /= 1000;
  const double size = std::abs(value);
  const int decimals = unit == units.begin() || size >= 99.95 ? 0 : size >= 9.995 ? 1 : 2;
  return fmt::format("{:.{}f}{}", value, decimals, *unit);
}

}  // namespace

std::string duration(double nanoseconds) {
  return nanoseconds == 0 ? "0" : scaled(nanoseconds, {" ns", " us", " ms", " s"});
}

std::string bytes(double count) { return scaled(count, {" B", " kB", " MB", " GB", " TB", " PB"}); }

std::string count(uint64_t number) {
  return number < 1000 ? std::to_string(number)
                       : fmt::format("{},{:03}", count(number / 1000), number % 1000);
}

std::string compact(uint64_t number) {
  return number < 10'000'000 ? count(number)
                             : scaled(static_cast<double>(number), {"", "k", "M", "G", "T", "P"});
}

std::string percentage(double percent) { return fmt::format("{:.1f}%", percent); }

std::string counted(uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", count(number), noun,
                     number == 1           ? ""
                     : noun.ends_with('s') ? "es"
                                           : "s");
}

}  // namespace lifeline::report
