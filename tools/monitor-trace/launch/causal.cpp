#include "tools/monitor-trace/launch/causal.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>
#include <sstream>

#include "callbacks/trace/format/code_map.hpp"
#include "callbacks/trace/format/speedups.hpp"
#include "tools/monitor-trace/causal/plan_command.hpp"
#include "tools/monitor-trace/launch/analyzer.hpp"
#include "tools/monitor-trace/launch/settings.hpp"
#include "tools/monitor-trace/support/failure.hpp"
#include "tools/monitor-trace/support/install.hpp"
#include "tools/monitor-trace/support/words.hpp"

namespace lifeline::launch {
namespace {

std::string checked_line(std::string_view item) {
  const size_t colon = item.rfind(':');
  const std::string_view file = options::trimmed(item.substr(0, colon));
  const int64_t number =
      colon == item.npos ? 0 : whole_number(options::trimmed(item.substr(colon + 1))).value_or(0);
  if (file.empty() || number < 1) {
    throw Failure(
        fmt::format("--line takes a file and a line number, such as solver.c:42, not '{}'", item));
  }
  return fmt::format("{}:{}", file, number);
}

// One item to a line. A comma separates items too, unless it is inside brackets.
template <class Clean>
std::string clean_list(const options::Option& option, Clean clean) {
  std::string text = setting(option);
  int depth = 0;
  for (char& c : text) {
    depth = c == '\n' ? 0 : depth + (c == '(' || c == '<') - (c == ')' || c == '>');
    if ((c == ',' || c == ';') && depth <= 0) c = '\n';
  }
  std::string list;
  options::for_each_item(
      text, [&](std::string_view item) { list += (list.empty() ? "" : "\n") + clean(item); }, "\n");
  if (list.size() > format::max_text_bytes) {
    throw Failure(fmt::format("--{} takes at most {} bytes of names in all; use several runs",
                              option.name, format::max_text_bytes));
  }
  return list;
}

// The earlier runs in the folder decide what a program without points tries next.
void plan_whole_run(Request& request) {
  const std::string folder = setting(options::output), speedups = setting(options::speedups);
  std::error_code unreadable;
  int ends[2];
  if (!std::filesystem::exists(std::filesystem::path(folder) / format::code_map_folder,
                               unreadable) ||
      pipe2(ends, O_CLOEXEC | O_NONBLOCK) != 0) {
    return;
  }
  run_analyzer({causal::plan_command, folder.c_str(), speedups.c_str()}, ends[1]);
  char answer[64] = {};
  if (read(ends[0], answer, sizeof answer - 1) > 0) {
    std::istringstream(answer) >> request.values[&options::whole_run_location] >>
        request.values[&options::whole_run_speedup];
  }
  for (const int end : ends) close(end);
}

}  // namespace

void launch_causal(const Request& request) {
  export_settings(request);
  if (const std::string speedups = setting(options::speedups); !options::parse_speedups(speedups)) {
    throw Failure(
        fmt::format("--speedups takes whole percentages from 0 to {}, such as 0,10,20, not '{}'",
                    options::max_speedup, speedups));
  }
  Request causal = request;
  causal.values[&options::function] =
      clean_list(options::function, [](std::string_view name) { return std::string(name); });
  causal.values[&options::line] = clean_list(options::line, checked_line);
  causal.values[&options::causal] = "1";
  causal.values[&options::sources] = "none";
  causal.values[&options::analyzer] = install::analyzer();
  plan_whole_run(causal);
  launch(causal);
}

}  // namespace lifeline::launch
