// Holds the product's includes to the order that docs/architecture.md gives.
#include <algorithm>
#include <map>

#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/text.hpp"

using namespace lifeline::test;

namespace {

// For each folder, those that its files may include from. A later one may not include an earlier.
const std::map<std::string, std::vector<std::string>> layers{
    {"include", {}},
    {"libmonitor", {"libmonitor/overrides/", "libmonitor/lifecycle/", "libmonitor/sys/"}},
    {"callbacks/examples", {}},
    {"callbacks/trace",
     {"callbacks/trace/causal/", "callbacks/trace/sources/", "callbacks/trace/recorder/",
      "libmonitor/sys/", "callbacks/trace/format/"}},
    {"tools",
     {"tools/monitor-trace/cli/", "tools/monitor-trace/launch/", "tools/monitor-trace/export/",
      "tools/monitor-trace/report/", "tools/monitor-trace/causal/", "tools/monitor-trace/analysis/",
      "tools/monitor-trace/reader/", "tools/monitor-trace/support/", "callbacks/trace/format/"}}};

// The paths in a file's quoted includes that lead out of its own folder.
std::vector<std::string> includes_of(const std::string& path) {
  std::vector<std::string> includes;
  for (const std::string& line : lines_of(read_file(path))) {
    if (!line.starts_with("#include \"")) continue;
    const std::string included = split(line, '"').at(1);
    if (contains(included, "/")) includes.push_back(included);
  }
  return includes;
}

}  // namespace

TEST_CASE("includes point downward") {
  size_t checked = 0;
  std::vector<std::string> upward;
  for (const auto& entry : layers) {
    const std::vector<std::string>& order = entry.second;
    const auto layer_of = [&](const std::string& path) {
      return std::find_if(order.begin(), order.end(),
                          [&](const std::string& layer) { return path.starts_with(layer); });
    };
    for (const std::string& path : files_under(source(entry.first))) {
      const std::string file = entry.first + path.substr(source(entry.first).size());
      for (const std::string& included : includes_of(path)) {
        ++checked;
        if (layer_of(included) == order.end() || layer_of(included) < layer_of(file))
          upward.push_back(join({file, included}, " includes "));
      }
    }
  }
  CHECK(checked > 500);
  INFO(join(upward, "\n"));
  CHECK(upward.empty());
}
