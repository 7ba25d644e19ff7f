// What the page's script reads. The size of each part is bounded, whatever the trace's.
#pragma once

#include <string>
#include <string_view>

#include "tools/monitor-trace/export/request.hpp"
#include "tools/monitor-trace/report/page.hpp"
#include "tools/monitor-trace/report/report.hpp"

namespace lifeline::exports::html {

using report::Json;

// The report's figures, with the long lists cut short.
Json report_data(const report::Report& report);

Json timeline_data(const Request& request);

// Null if there are no samples.
Json flame_data(const Request& request);

inline std::string short_text(std::string_view text, size_t longest = 200) {
  if (text.size() <= longest) return report::printable(text);
  const auto is_inside_character = [&] { return (text[longest] & 0xc0) == 0x80; };
  while (longest > 0 && is_inside_character()) --longest;
  return report::printable(text.substr(0, longest)) + "…";
}

}  // namespace lifeline::exports::html
