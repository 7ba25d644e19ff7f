#include "tools/monitor-trace/report/call_tree_table.hpp"

#include <algorithm>
#include <map>
#include <queue>

#include "tools/monitor-trace/analysis/totals.hpp"
#include "tools/monitor-trace/report/units.hpp"

namespace lifeline::report {
namespace {

using analysis::CallNode;
using analysis::CallTree;

constexpr size_t max_indent = 32;

// Nodes that each pass nearly all their time on to the next.
using Chain = std::vector<uint32_t>;

Chain chain_from(const CallTree& tree, uint32_t first, int64_t least_ns) {
  Chain chain{first};
  for (const CallNode* node = &tree[first]; !node->children.empty(); node = &tree[chain.back()]) {
    const int64_t passed_ns = tree[node->children.front()].total_ns;
    if (passed_ns < least_ns || node->total_ns - passed_ns >= least_ns) break;
    chain.push_back(node->children.front());
  }
  return chain;
}

// How much of a long chain is shown. Both trees care most about the calls nearest to the work.
struct Ends {
  size_t head, tail;

  size_t rows(const Chain& chain) const { return std::min(chain.size(), head + 1 + tail); }
};

// By their first nodes.
std::map<uint32_t, Chain> costliest_chains(const CallTree& tree, size_t rows, int64_t least_ns,
                                           Ends ends) {
  std::map<uint32_t, Chain> chains;
  std::priority_queue<std::pair<int64_t, uint32_t>> offered;
  size_t used = 0;
  for (uint32_t last = 0; used < rows;) {
    for (const uint32_t child : tree[last].children) offered.emplace(tree[child].total_ns, child);
    if (offered.empty() || offered.top().first < least_ns) break;
    const uint32_t first = offered.top().second;
    offered.pop();
    const Chain& chain = chains[first] = chain_from(tree, first, least_ns);
    used += ends.rows(chain);
    last = chain.back();
  }
  return chains;
}

struct Row {
  size_t depth;
  const CallNode* node;  // null where calls are left out
  size_t left_out = 0;
};

void list_rows(const CallTree& tree, const std::map<uint32_t, Chain>& chains, Ends ends,
               std::vector<Row>& rows) {
  std::vector<std::pair<uint32_t, size_t>> pending;
  const auto offer_children = [&](uint32_t parent, size_t depth) {
    const std::vector<uint32_t>& children = tree[parent].children;
    std::for_each(children.rbegin(), children.rend(), [&](uint32_t child) {
      if (chains.contains(child)) pending.emplace_back(child, depth);
    });
  };
  for (offer_children(0, 0); !pending.empty();) {
    auto [first, depth] = pending.back();
    pending.pop_back();
    const Chain& chain = chains.at(first);
    for (size_t i = 0; i < chain.size(); ++i) {
      if (i == ends.head && chain.size() > ends.rows(chain)) {
        rows.push_back({depth++, nullptr, chain.size() - ends.head - ends.tail});
        i += rows.back().left_out - 1;
      } else {
        rows.push_back({depth++, &tree[chain[i]]});
      }
    }
    offer_children(chain.back(), depth);
  }
}

}  // namespace

Table call_tree_table(const CallTree& tree, size_t rows, int64_t least_ns, bool top_down) {
  const size_t long_end = std::max<size_t>(rows / 10, 2);
  const Ends ends = top_down ? Ends{long_end - 1, long_end} : Ends{long_end, 0};
  std::vector<Row> listed;
  list_rows(tree, costliest_chains(tree, rows, least_ns, ends), ends, listed);
  const bool deep = std::any_of(listed.begin(), listed.end(),
                                [](const Row& row) { return 2 * row.depth > max_indent; });

  const auto share = [&](int64_t ns) {
    return ns == 0 ? "" : percentage(analysis::percent(ns, tree.front().total_ns));
  };
  Table table{{{"share"}, {"self"}, {"CPU time"}, {"function", true}, {"line", true}}};
  for (const auto& [depth, node, left_out] : listed) {
    const std::string indent(std::min(deep ? depth : 2 * depth, max_indent), ' ');
    if (node == nullptr) {
      table.rows.push_back({"", "", "", indent + "... " + counted(left_out, "more call")});
      continue;
    }
    table.rows.push_back({share(node->total_ns), top_down ? share(node->self_ns) : "",
                          duration(static_cast<double>(node->total_ns)),
                          indent + node->function + (node->inlined ? " (inlined)" : ""),
                          node->place});
  }
  return table;
}

}  // namespace lifeline::report
