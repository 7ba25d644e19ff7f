#include <nlohmann/json.hpp>
#include <queue>
#include <tuple>

#include "tools/monitor-trace/analysis/call_paths.hpp"
#include "tools/monitor-trace/export/html/page_data.hpp"
#include "tools/monitor-trace/support/numbering.hpp"

namespace lifeline::exports::html {

// The costliest nodes, each after its parent, as: parent, name, place, total, self.
Json flame_data(const Request& request) {
  const size_t max_nodes = 4000;
  const analysis::CallPaths paths = analysis::find_call_paths(request.run, request.selection);
  if (paths.cpu_ns() <= 0) return {};
  Numbering<std::string> texts;
  Json nodes = Json::array();
  std::priority_queue<std::tuple<int64_t, uint32_t, int64_t>> next;  // total, node, parent's place
  for (next.emplace(paths.cpu_ns(), 0, -1); !next.empty() && nodes.size() < max_nodes;) {
    const auto [total, index, parent] = next.top();
    next.pop();
    const analysis::CallNode& node = paths.top_down[index];
    for (const uint32_t child : node.children)
      next.emplace(paths.top_down[child].total_ns, child, nodes.size());
    nodes.push_back({parent, texts.number_of(short_text(node.function)),
                     texts.number_of(short_text(node.place)), total, node.self_ns});
  }
  Json list = Json::array();
  for (const std::string* text : texts.keys()) list.push_back(*text);
  return {{"samples", paths.samples}, {"texts", std::move(list)}, {"nodes", std::move(nodes)}};
}

}  // namespace lifeline::exports::html
