// One line for each call path, "main;solve;dot 1234", with its own CPU time in microseconds.
#include <algorithm>

#include "tools/monitor-trace/analysis/call_paths.hpp"
#include "tools/monitor-trace/export/formats.hpp"
#include "tools/monitor-trace/export/output/sink.hpp"
#include "tools/monitor-trace/export/request.hpp"
#include "tools/monitor-trace/report/page.hpp"
#include "tools/monitor-trace/support/failure.hpp"

namespace lifeline::exports {
namespace {

void fold(const analysis::CallTree& tree, Sink& out) {
  std::string path;
  std::vector<size_t> lengths;
  const auto enter = [&](const analysis::CallNode& node) {
    std::string name = report::printable(node.function);
    std::replace(name.begin(), name.end(), ';', ':');
    lengths.push_back(path.size());
    path.append(path.empty() ? "" : ";").append(name);
    const int64_t microseconds = (node.self_ns + 500) / 1000;
    if (microseconds == 0) return;
    out.add(std::string_view(path), ' ', microseconds, '\n');
    out.end_record();
  };
  analysis::traverse(tree, enter, [&](const analysis::CallNode&) {
    path.resize(lengths.back());
    lengths.pop_back();
  });
}

}  // namespace

// The format has no comments, so an earlier export is known by its lines.
bool looks_folded(std::string_view start) {
  bool has_path = false;
  for (size_t end = 0; (end = start.find('\n')) != start.npos; start.remove_prefix(end + 1)) {
    const std::string_view line = start.substr(0, end);
    const size_t gap = line.find_last_not_of("0123456789");
    if (gap == line.npos || gap + 1 == line.size() || line[gap] != ' ') return false;
    has_path = has_path || line.find(';') != line.npos;
  }
  return has_path;
}

void write_folded(const Request& request) {
  const analysis::CallPaths paths = analysis::find_call_paths(request.run, request.selection);
  if (paths.period_ns == 0) {
    throw Failure("this run has no call paths to fold. Record it with --sample");
  }
  write_file(request.destination, "", [&](Sink& out) { fold(paths.top_down, out); });
}

}  // namespace lifeline::exports
