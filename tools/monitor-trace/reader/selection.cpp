#include "tools/monitor-trace/reader/selection.hpp"

#include <fmt/core.h>

#include <sstream>
#include <string>

#include "callbacks/trace/format/option_values.hpp"
#include "tools/monitor-trace/support/failure.hpp"
#include "tools/monitor-trace/support/words.hpp"

namespace lifeline::reader {

NumberSet::NumberSet(std::string_view text, std::string_view option) {
  // Spaces separate items, except next to a range's dash.
  std::string items;
  for (char c : text) {
    if (c == ',' || c == ';' || c == '\t' || c == '\n') c = ' ';
    if (c == '-') items.erase(items.find_last_not_of(' ') + 1);
    if (c != ' ' || !items.ends_with('-')) items += c;
  }
  const auto refuse = [&] {
    return Failure(
        fmt::format("{} takes numbers and rising ranges, such as 0,4-7, not '{}'", option, text));
  };
  if (text.find(",-") != std::string_view::npos || text.find("-,") != std::string_view::npos)
    throw refuse();
  std::istringstream stream(items);
  for (std::string item; stream >> item;) {
    const size_t dash = item.find('-');
    const auto first = whole_number(item.substr(0, dash));
    const auto last = dash == std::string::npos ? first : whole_number(item.substr(dash + 1));
    if (!first || !last || *last < *first) throw refuse();
    ranges_.emplace_back(*first, *last);
  }
}

Time parse_time(std::string_view text, std::string_view option) {
  const auto time = options::parse({.name = option, .type = options::Type::duration}, text);
  if (time && *time < never) return static_cast<Time>(*time);
  throw Failure(fmt::format(
      "{} takes a time since the run's start, such as 1.5s or 200ms, not '{}'", option, text));
}

}  // namespace lifeline::reader
