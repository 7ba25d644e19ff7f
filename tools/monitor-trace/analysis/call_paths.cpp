#include "tools/monitor-trace/analysis/call_paths.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "callbacks/trace/format/records/samples.hpp"
#include "tools/monitor-trace/analysis/path_names.hpp"
#include "tools/monitor-trace/analysis/sample_collector.hpp"

namespace lifeline::analysis {
namespace {

using reader::Frame;

// Keeps the sums of a damaged trace's weights from overflowing.
constexpr double max_total_ns = 0x1p62;

// Turns paths of code into paths of functions.
class TreeBuilder {
 public:
  TreeBuilder(const reader::Run& run, CallPaths& result) : run_(run), result_(result) {}

  void build(const CodePaths& paths) {
    std::vector<int64_t> self(paths.size()), total(paths.size());
    for (CodePaths::Id id = paths.size() - 1; id != CodePaths::root; --id) {
      self[id] = std::llround(std::min(paths[id].self_ns, max_total_ns / paths.size()));
      total[paths[id].parent] += total[id] += self[id];
    }
    tree().front().total_ns = total.front();
    std::vector<uint32_t> nodes(paths.size());
    for (CodePaths::Id id = 1; id < paths.size(); ++id) {
      if (total[id] != 0)
        nodes[id] = add(nodes[paths[id].parent], paths[id].code, total[id], self[id]);
    }
    finish();
  }

 private:
  struct Step {
    const std::string* function;
    SampledLine* line;  // null if unknown
  };

  CallTree& tree() { return result_.top_down; }

  const std::string* intern(const std::string& name) { return &*names_.insert(name).first; }

  const std::vector<Step>& steps_at(reader::Code code) {
    const auto [entry, is_new] = steps_.try_emplace(code);
    if (!is_new) return entry->second;
    for (const Frame& frame : path_frames(run_, code)) {
      Step& step = entry->second.emplace_back(Step{intern(frame.function), nullptr});
      if (frame.file.empty()) continue;
      step.line = &lines_[{frame.file, frame.line, frame.function}];
      *step.line = {frame.function, frame.file, frame.line, step.line->self_ns};
    }
    return entry->second;
  }

  uint32_t descend(uint32_t parent, const std::string* function, bool inlined, int64_t total_ns) {
    const auto [entry, is_new] = children_.try_emplace({parent, function}, tree().size());
    if (is_new) {
      tree()[parent].children.push_back(entry->second);
      tree().emplace_back().function = *function;
    }
    CallNode& node = tree()[entry->second];
    node.inlined = inlined && (is_new || node.inlined);
    node.total_ns += total_ns;
    return entry->second;
  }

  // Returns the node that this path's callees go under.
  uint32_t add(uint32_t node, reader::Code code, int64_t total_ns, int64_t self_ns) {
    const std::vector<Step>& steps = steps_at(code);
    if (steps.empty() && self_ns != 0) {
      const uint32_t own = descend(node, intern(own_code_name), false, self_ns);
      tree()[own].self_ns += self_ns;
    }
    if (steps.empty()) return node;
    for (const Step& step : steps) {
      // Nothing tells one generated function from the next.
      if (*step.function == generated_code_name && tree()[node].function == *step.function) break;
      node = descend(node, step.function, &step != &steps.front(), total_ns);
      if (step.line != nullptr) line_totals_[{node, step.line}] += total_ns;
    }
    tree()[node].self_ns += self_ns;
    if (steps.back().line != nullptr) steps.back().line->self_ns += self_ns;
    return node;
  }

  void finish() {
    std::vector<std::pair<int64_t, int>> costliest(tree().size());
    for (const auto& [key, total_ns] : line_totals_) {
      const auto& [node, line] = key;
      if (std::pair(total_ns, line->line) <= costliest[node]) continue;
      costliest[node] = {total_ns, line->line};
      tree()[node].place = Frame{{}, line->file, line->line}.place();
    }
    for (CallNode& node : tree()) {
      std::sort(node.children.begin(), node.children.end(), [&](uint32_t a, uint32_t b) {
        return std::tie(tree()[b].total_ns, tree()[a].function) <
               std::tie(tree()[a].total_ns, tree()[b].function);
      });
    }
    for (const auto& [key, line] : lines_) {
      if (line.self_ns != 0) result_.lines.push_back(line);
    }
  }

  const reader::Run& run_;
  CallPaths& result_;
  std::set<std::string> names_;
  std::map<std::tuple<std::string, int, std::string>, SampledLine> lines_;
  std::unordered_map<reader::Code, std::vector<Step>> steps_;
  std::map<std::pair<uint32_t, const std::string*>, uint32_t> children_;
  std::map<std::pair<uint32_t, const SampledLine*>, int64_t> line_totals_;
};

std::vector<SampledFunction> sum_functions(const CallTree& tree) {
  struct Sum {
    int64_t total_ns = 0, self_ns = 0;
    size_t open = 0;
  };
  std::map<std::string_view, Sum> sums;
  traverse(
      tree,
      [&](const CallNode& node) {
        Sum& sum = sums[node.function];
        if (sum.open++ == 0) sum.total_ns += node.total_ns;
        sum.self_ns += node.self_ns;
      },
      [&](const CallNode& node) { --sums[node.function].open; });
  std::vector<SampledFunction> functions;
  functions.reserve(sums.size());
  for (const auto& [name, sum] : sums) {
    functions.push_back({std::string(name), sum.total_ns, sum.self_ns});
  }
  return functions;
}

void read_clocks(const reader::Run& run, const reader::Selection& selection, CallPaths& result) {
  for (const reader::Process& process : run.processes) {
    if (!selection.has(process)) continue;
    reader::for_each_process_record(run, process, [&](const format::RawRecord& record) {
      if (!record.is<format::Sampling>()) return;
      const auto sampling = record.as<format::Sampling>();
      result.period_ns = std::max(result.period_ns, sampling.period_ns);
      result.timer_only = result.timer_only || sampling.perf_events == 0;
    });
  }
}

}  // namespace

CallPaths find_call_paths(const reader::Run& run, const reader::Selection& selection) {
  CallPaths result;
  read_clocks(run, selection, result);
  if (result.period_ns == 0) return result;
  const CollectedSamples collected = collect_samples(run, selection);
  result.samples = collected.samples;
  result.cut_samples = collected.cut_samples;
  TreeBuilder(run, result).build(collected.paths);
  result.functions = sum_functions(result.top_down);
  const auto by_self_time = [](const auto& a, const auto& b) { return a.self_ns > b.self_ns; };
  std::stable_sort(result.functions.begin(), result.functions.end(), by_self_time);
  std::stable_sort(result.lines.begin(), result.lines.end(), by_self_time);
  return result;
}

}  // namespace lifeline::analysis
