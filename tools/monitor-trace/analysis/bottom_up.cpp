#include <algorithm>
#include <map>
#include <string_view>

#include "tools/monitor-trace/analysis/call_paths.hpp"

namespace lifeline::analysis {
namespace {

// The self time of one top-down node, on its way up through the callers.
struct Climber {
  uint32_t at;
  int64_t weight_ns;
};

struct Party {
  int64_t weight_ns = 0;
  std::vector<Climber> climbers;
};

// Those that stand at one function, heaviest party first.
std::vector<Party> split(const CallTree& top_down, const std::vector<Climber>& climbers) {
  std::map<std::string_view, Party> by_function;
  for (const Climber& climber : climbers) {
    Party& party = by_function[top_down[climber.at].function];
    party.weight_ns += climber.weight_ns;
    party.climbers.push_back(climber);
  }
  std::vector<Party> parties;
  parties.reserve(by_function.size());
  for (auto& [function, party] : by_function) parties.push_back(std::move(party));
  std::stable_sort(parties.begin(), parties.end(),
                   [](const Party& a, const Party& b) { return a.weight_ns > b.weight_ns; });
  return parties;
}

}  // namespace

CallTree invert(const CallTree& top_down, int64_t least_ns) {
  std::vector<uint32_t> parents(top_down.size());
  std::vector<std::vector<Climber>> waiting(1);  // by node of the result
  for (uint32_t node = 0; node < top_down.size(); ++node) {
    for (const uint32_t child : top_down[node].children) parents[child] = node;
    if (top_down[node].self_ns != 0) waiting.front().push_back({node, top_down[node].self_ns});
  }
  CallTree tree(1);
  tree.front().total_ns = top_down.front().total_ns;
  for (uint32_t node = 0; node < tree.size(); ++node) {
    for (const Party& party : split(top_down, std::exchange(waiting[node], {}))) {
      if (party.weight_ns < least_ns) break;
      const auto heaviest = std::max_element(
          party.climbers.begin(), party.climbers.end(),
          [](const Climber& a, const Climber& b) { return a.weight_ns < b.weight_ns; });
      const CallNode& source = top_down[heaviest->at];
      tree[node].children.push_back(tree.size());
      tree.push_back({source.function,
                      source.place,
                      source.inlined,
                      party.weight_ns,
                      node == 0 ? party.weight_ns : 0,
                      {}});
      std::vector<Climber>& next = waiting.emplace_back();
      for (const auto& [at, weight_ns] : party.climbers) {
        if (parents[at] != 0) next.push_back({parents[at], weight_ns});
      }
    }
  }
  return tree;
}

}  // namespace lifeline::analysis
