#include "tools/monitor-trace/report/causal_section.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "tools/monitor-trace/report/causal_notes.hpp"
#include "tools/monitor-trace/report/units.hpp"

namespace lifeline::report {
namespace {

using analysis::Curve;
using analysis::Estimate;
using analysis::Goal;
using analysis::GoalKind;

constexpr size_t most_columns = 6;

const char* name_of(GoalKind kind) {
  if (kind == GoalKind::whole_run) return "whole_run";
  return kind == GoalKind::latency ? "latency" : "throughput";
}

std::string time_of(const Goal& goal) {
  if (goal.kind == GoalKind::whole_run) return "the whole run's time";
  return fmt::format("the {} \"{}\"", goal.kind == GoalKind::latency ? "latency of" : "time per",
                     goal.name);
}

std::string cell(const Estimate& percent) {
  if (!percent.has_interval) return fmt::format("{:.1f} ±?", percent.value);
  return fmt::format("{:.1f} ±{:.1f}", percent.value, percent.high - percent.value);
}

// Evenly spread, and always with the largest.
std::vector<unsigned> columns_for(const std::vector<const Curve*>& curves) {
  std::set<unsigned> speedups;
  for (const Curve* curve : curves) {
    for (const auto& prediction : curve->predictions) speedups.insert(prediction.speedup_percent);
  }
  speedups.erase(0);
  const std::vector<unsigned> all(speedups.begin(), speedups.end());
  const size_t count = std::min(all.size(), most_columns);
  std::vector<unsigned> columns;
  for (size_t i = 1; i <= count; ++i) columns.push_back(all[i * all.size() / count - 1]);
  return columns;
}

Table table_of(const std::vector<const Curve*>& curves) {
  const std::vector<unsigned> speedups = columns_for(curves);
  Table table{{{"speedup of", true}}};
  for (const unsigned speedup : speedups) table.columns.push_back({fmt::format("{}%", speedup)});
  table.columns.push_back({"payoff"});
  for (const Curve* curve : curves) {
    std::vector<std::string> row(speedups.size() + 2);
    row.front() = curve->name;
    for (const auto& [speedup, percent] : curve->predictions) {
      const auto column = std::find(speedups.begin(), speedups.end(), speedup);
      if (column != speedups.end()) row[1 + (column - speedups.begin())] = cell(percent);
    }
    row.back() = cell(curve->payoff);
    table.rows.push_back(std::move(row));
  }
  return table;
}

class CausalSection : public Section {
 public:
  explicit CausalSection(analysis::CausalRuns runs)
      : runs_(std::move(runs)), curves_(analysis::predict_speedups(runs_)) {}

  void add_findings(std::vector<Finding>& findings) const override {
    for (const auto& [goal, curves] : by_goal()) {
      const Curve& best = *curves.front();
      const auto& [speedup, percent] = best.predictions.back();
      if (!best.payoff.has_interval || best.payoff.low <= 0 || !percent.has_interval) continue;
      findings.push_back(
          {"causal", best.payoff.value, 0,
           fmt::format("Optimise {}: if it took {}% less time, {} would fall by {} ({} to {}).",
                       best.name, speedup, time_of(goal), percentage(percent.value),
                       percentage(percent.low), percentage(percent.high)),
           false});
    }
  }

  void add_notes(std::vector<std::string>& notes) const override {
    add_causal_notes(runs_, curves_, notes);
  }

  void print(Page& page) const override {
    for (auto [goal, curves] : by_goal()) {
      const size_t all = curves.size();
      curves.resize(std::min(all, page.style().rows));
      page.heading("Predicted fall in " + time_of(goal),
                   fmt::format("percent, 95% confidence, {}", counted(runs_.runs.size(), "run")));
      page.table(table_of(curves));
      page.omitted(all - curves.size(), "location");
    }
  }

  void add_json(Json& report) const override {
    Json& rows = report["causal"];
    for (const Curve& curve : curves_) {
      const bool is_line = curve.location.kind == analysis::LocationKind::line;
      for (const auto& [speedup, percent] : curve.predictions) {
        rows.push_back({{"location", curve.name},
                        {"kind", is_line ? "line" : "function"},
                        {"point", curve.goal.name},
                        {"point_kind", name_of(curve.goal.kind)},
                        {"speedup_percent", speedup},
                        {"predicted_percent", percent.value},
                        {"low_percent", percent.low},
                        {"high_percent", percent.high},
                        {"experiments", percent.observations},
                        {"has_interval", percent.has_interval}});
      }
    }
    report["causal_runs"] = {
        {"count", runs_.runs.size()},
        {"sampling_period_ns", runs_.runs.front().processes.front().period_ns}};
  }

 private:
  std::map<Goal, std::vector<const Curve*>> by_goal() const {
    std::map<Goal, std::vector<const Curve*>> groups;
    for (const Curve& curve : curves_) groups[curve.goal].push_back(&curve);
    return groups;
  }

  analysis::CausalRuns runs_;
  std::vector<Curve> curves_;
};

}  // namespace

std::unique_ptr<Section> make_causal_section(const Input& input,
                                             const analysis::Analysis& analysis) {
  auto runs = analysis::read_causal_runs(analysis.run, input.runs, input.selection);
  if (runs.runs.empty()) return nullptr;
  return std::make_unique<CausalSection>(std::move(runs));
}

}  // namespace lifeline::report
