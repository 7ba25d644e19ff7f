#include "tools/monitor-trace/report/call_paths_section.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "callbacks/trace/format/records/samples.hpp"
#include "tools/monitor-trace/analysis/call_paths.hpp"
#include "tools/monitor-trace/report/call_tree_table.hpp"
#include "tools/monitor-trace/report/units.hpp"

namespace lifeline::report {
namespace {

using analysis::CallPaths;
using analysis::CallTree;
using analysis::SampledFunction;
using analysis::SampledLine;

// With fewer, a share can be off by 10 points.
constexpr uint64_t enough_samples = 100;
constexpr double notable_cut_percent = 5;

std::string place_of(const SampledLine& line) {
  return reader::Frame{{}, line.file, line.line}.place();
}

// For a function that is known only by its offset: the nearest one with a name on its costliest
// path.
const analysis::CallNode* named_caller(const CallTree& tree, const std::string& function) {
  const auto is_named = [](const std::string& name) {
    return name.find("+0x") == std::string::npos && !name.starts_with('[');
  };
  if (is_named(function) || function.starts_with('[')) return nullptr;
  std::vector<const analysis::CallNode*> nearest{nullptr};
  const analysis::CallNode* found = nullptr;
  int64_t most_ns = 0;
  const auto enter = [&](const analysis::CallNode& node) {
    nearest.push_back(is_named(node.function) ? &node : nearest.back());
    if (node.function != function || node.self_ns <= most_ns) return;
    most_ns = node.self_ns;
    found = nearest.back();
  };
  analysis::traverse(tree, enter, [&](const analysis::CallNode&) { nearest.pop_back(); });
  return found;
}

// Flat, since paths can be deeper than JSON parsers allow.
Json tree_json(const CallTree& tree, int64_t least_ns) {
  Json nodes = Json::array();
  std::vector<Json> parents{nullptr};
  const auto enter = [&](const analysis::CallNode& node) {
    if (node.total_ns >= least_ns) {
      nodes.push_back({{"parent", parents.back()},
                       {"function", node.function},
                       {"place", node.place},
                       {"inlined", node.inlined},
                       {"total_ns", node.total_ns},
                       {"self_ns", node.self_ns}});
    }
    parents.emplace_back(nodes.size() - 1);
  };
  analysis::traverse(tree, enter, [&](const analysis::CallNode&) { parents.pop_back(); });
  return nodes;
}

class CallPathsSection : public Section {
 public:
  explicit CallPathsSection(CallPaths paths) : paths_(std::move(paths)) {}

  void add_findings(std::vector<Finding>& findings) const override {
    if (paths_.samples < enough_samples || paths_.functions.empty()) return;
    const SampledFunction& hottest = paths_.functions.front();
    std::string text = fmt::format("{} itself takes {} of the CPU time ({})", hottest.function,
                                   percentage(share(hottest.self_ns)), time(hottest.self_ns));
    const auto line = std::find_if(paths_.lines.begin(), paths_.lines.end(), [&](const auto& each) {
      return each.function == hottest.function;
    });
    if (line != paths_.lines.end()) {
      text += fmt::format("; its costliest line is {}, with {}", place_of(*line),
                          percentage(share(line->self_ns)));
    } else if (const auto* caller = named_caller(paths_.top_down, hottest.function)) {
      text += ", most of all under " + caller->function;
    }
    findings.push_back({"hot_code", share(hottest.self_ns), static_cast<double>(hottest.self_ns),
                        text + '.', false});
  }

  void add_notes(std::vector<std::string>& notes) const override {
    if (paths_.samples < enough_samples) {
      notes.push_back(fmt::format(
          "With {}, the call paths' shares are rough. Only CPU time is sampled: {}.",
          counted(paths_.samples, "sample"),
          paths_.timer_only ? "record a longer run" : "record a longer run, or raise --sample=HZ"));
    }
    if (paths_.timer_only) {
      notes.emplace_back(
          "Samples came from a CPU timer, which is no faster than the kernel's tick. Perf events "
          "give the full rate, but need kernel.perf_event_paranoid at 2 or less and, in a "
          "container, the perf_event_open system call.");
    }
    const double cut_percent = analysis::percent(paths_.cut_samples, paths_.samples);
    if (cut_percent >= notable_cut_percent) {
      notes.push_back(fmt::format(
          "{} of the samples are under [unknown callers]: their stacks pass through code without "
          "unwind tables or frame pointers, lie on a coroutine's stack, or are over {} calls deep.",
          percentage(cut_percent), count(format::max_list_size)));
    }
  }

  void print(Page& page) const override {
    if (paths_.cpu_ns() == 0) return;
    const size_t rows = page.style().rows;
    const int64_t least_ns = paths_.cpu_ns() / static_cast<int64_t>(10 * std::max<size_t>(rows, 1));
    page.heading("Call paths, top down", fmt::format("{} of CPU time, {}", time(paths_.cpu_ns()),
                                                     counted(paths_.samples, "sample")));
    page.table(call_tree_table(paths_.top_down, 3 * rows, least_ns, true));
    page.heading("Call paths, bottom up", "each function's own time, split among its callers");
    page.table(call_tree_table(invert(paths_.top_down, least_ns), 3 * rows, least_ns, false));

    Table lines{{{"share"}, {"CPU time"}, {"line", true}, {"function", true}}};
    for (const SampledLine& line : paths_.lines) {
      if (lines.rows.size() == rows || line.self_ns < least_ns) break;
      lines.rows.push_back(
          {percentage(share(line.self_ns)), time(line.self_ns), place_of(line), line.function});
    }
    if (!lines.rows.empty()) page.heading("Source lines");
    page.table(lines);
  }

  void add_json(Json& report) const override {
    const int64_t least_path_ns = paths_.cpu_ns() / 1000, least_ns = paths_.cpu_ns() / 10'000;
    Json functions = Json::array(), lines = Json::array();
    for (const auto& [function, total_ns, self_ns] : paths_.functions) {
      if (total_ns < least_ns) continue;
      functions.push_back({{"function", function}, {"total_ns", total_ns}, {"self_ns", self_ns}});
    }
    for (const auto& [function, file, line, self_ns] : paths_.lines) {
      if (self_ns < least_ns) break;
      lines.push_back(
          {{"function", function}, {"file", file}, {"line", line}, {"self_ns", self_ns}});
    }
    report["call_paths"] = {
        {"clock", paths_.timer_only ? "timer" : "perf"},
        {"period_ns", paths_.period_ns},
        {"samples", paths_.samples},
        {"cut_samples", paths_.cut_samples},
        {"cpu_ns", paths_.cpu_ns()},
        {"functions", std::move(functions)},
        {"lines", std::move(lines)},
        {"top_down", tree_json(paths_.top_down, least_path_ns)},
        {"bottom_up", tree_json(invert(paths_.top_down, least_path_ns), least_path_ns)}};
  }

 private:
  double share(int64_t ns) const { return analysis::percent(ns, paths_.cpu_ns()); }
  static std::string time(int64_t ns) { return duration(static_cast<double>(ns)); }

  CallPaths paths_;
};

}  // namespace

std::unique_ptr<Section> make_call_paths_section(const Input& input,
                                                 const analysis::Analysis& analysis) {
  CallPaths paths = analysis::find_call_paths(analysis.run, input.selection);
  if (paths.period_ns == 0) return nullptr;
  return std::make_unique<CallPathsSection>(std::move(paths));
}

}  // namespace lifeline::report
