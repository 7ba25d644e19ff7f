#include "tools/monitor-trace/report/run_list.hpp"

#include <ctime>

#include "tools/monitor-trace/reader/folder.hpp"
#include "tools/monitor-trace/reader/peek.hpp"
#include "tools/monitor-trace/report/units.hpp"

namespace lifeline::report {
namespace {

std::string local_time(uint64_t realtime_ns) {
  const auto seconds = static_cast<std::time_t>(realtime_ns / 1'000'000'000);
  std::tm parts{};
  char text[32] = "";
  std::strftime(text, sizeof text, "%F %T", localtime_r(&seconds, &parts));
  return text;
}

}  // namespace

std::string list_of_runs(const std::string& folder, const Page::Style& style) {
  Table table{{{"run"}, {"key"}, {"began"}, {"processes"}, {"command", true}}};
  for (const reader::RunFiles& run : reader::list_runs(folder)) {
    table.rows.push_back(
        {std::to_string(table.rows.size() + 1), run.key, local_time(run.start_realtime_ns),
         count(run.paths.size()),
         run.paths.empty() ? "" : reader::peek_at_launch(run.paths.front()).command});
  }
  Page page(style);
  page.table(std::move(table));
  return page.text();
}

}  // namespace lifeline::report
