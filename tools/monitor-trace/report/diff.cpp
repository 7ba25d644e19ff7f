#include "tools/monitor-trace/report/diff.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <map>

#include "tools/monitor-trace/report/json_parts.hpp"
#include "tools/monitor-trace/report/units.hpp"

namespace lifeline::report {
namespace {

using analysis::RegionTotals;

enum class Unit { time, number, percent };

struct Measure {
  std::string key, title;
  Unit unit;
  std::array<std::optional<double>, 2> values = {};
};

struct RegionChange {
  std::string name;
  std::array<RegionTotals, 2> totals;
  bool is_idle = false;

  double change() const { return static_cast<double>(totals[1].self) - totals[0].self; }
};

using Reports = std::array<const Report*, 2>;

std::vector<Measure> compare_totals(const Reports& reports) {
  std::vector<Measure> measures;
  for (size_t side = 0; side < reports.size(); ++side) {
    const auto set = [&](const std::string& key, const std::string& title, Unit unit,
                         double value) {
      auto measure = std::find_if(measures.begin(), measures.end(),
                                  [&](const Measure& m) { return m.key == key; });
      (measure != measures.end() ? *measure : measures.emplace_back(Measure{key, title, unit}))
          .values[side] = value;
    };
    const auto set_metrics = [&](const std::string& key, const std::string& title,
                                 const analysis::PopMetrics& metrics) {
      set(key + "_parallel_percent", title + " parallel efficiency", Unit::percent,
          metrics.parallel());
      set(key + "_load_balance_percent", title + " load balance", Unit::percent,
          metrics.load_balance());
      set(key + "_communication_percent", title + " communication", Unit::percent,
          metrics.communication());
    };
    const analysis::Analysis& analysis = reports[side]->analysis;
    const analysis::Profile& profile = analysis.profile;
    set("duration_ns", "run time", Unit::time, profile.span.length());
    set("processes", "processes", Unit::number, profile.processes.size());
    set("threads", "threads", Unit::number, profile.thread_count);
    set("useful_ns", "useful work", Unit::time, profile.time.useful());
    set("mpi_ns", "MPI", Unit::time, profile.time.mpi());
    set("openmp_wait_ns", "OpenMP waiting", Unit::time, profile.time.openmp());
    set("lock_wait_ns", "lock waiting", Unit::time, profile.time.locks());
    set("other_wait_ns", "idle", Unit::time, profile.time.other_waits());
    set("messages", "messages sent", Unit::number, analysis.communication.sent);
    set("bytes_sent", "bytes sent", Unit::number, analysis.communication.bytes_sent);
    if (analysis.efficiency.mpi) set_metrics("mpi", "MPI", *analysis.efficiency.mpi);
    if (analysis.efficiency.openmp) set_metrics("openmp", "OpenMP", *analysis.efficiency.openmp);
    for (const auto& [counter, value] : profile.counters.entries()) {
      const std::string& name = analysis.run.counters[counter];
      set(name, name, counter == reader::cpu_time_counter ? Unit::time : Unit::number, value);
    }
  }
  return measures;
}

std::vector<RegionChange> compare_regions(const Reports& reports) {
  std::map<std::string, RegionChange> by_name;
  for (size_t side = 0; side < reports.size(); ++side) {
    const analysis::Analysis& analysis = reports[side]->analysis;
    for (const RegionTotals& totals : analysis.profile.regions) {
      const std::string& name = analysis.run.regions[totals.region].name;
      RegionChange& change = by_name.try_emplace(name, RegionChange{name, {}}).first->second;
      change.totals[side].add(totals);
      change.is_idle = analysis.profile.is_idle(totals);
    }
  }
  std::vector<RegionChange> changes;
  changes.reserve(by_name.size());
  for (auto& [name, change] : by_name) changes.push_back(std::move(change));
  std::stable_sort(changes.begin(), changes.end(),
                   [](const RegionChange& a, const RegionChange& b) {
                     return std::abs(a.change()) > std::abs(b.change());
                   });
  return changes;
}

std::string value_text(std::optional<double> value, Unit unit) {
  if (!value) return "-";
  return unit == Unit::time      ? duration(*value)
         : unit == Unit::percent ? percentage(*value)
                                 : compact(std::min<double>(*value, reader::never));
}

std::string change_text(double a, double b, Unit unit) {
  if (a == b) return {};
  if (unit == Unit::percent) return fmt::format("{:+.1f} points", b - a);
  return (b > a ? "+" : "-") + value_text(std::abs(b - a), unit);
}

std::string ratio_text(double a, double b) {
  if (a == b || a == 0 || b == 0) return {};
  return b < a / 100 ? "<0.01x" : b > a * 100 ? ">100x" : fmt::format("{:.2f}x", b / a);
}

void print_totals(const std::vector<Measure>& measures, Page& page) {
  Table table{{{"", true}, {"A"}, {"B"}, {"change"}, {"B/A"}}};
  for (const Measure& measure : measures) {
    const auto [a, b] = measure.values;
    if (a.value_or(0) == 0 && b.value_or(0) == 0) continue;
    table.rows.push_back({measure.title, value_text(a, measure.unit), value_text(b, measure.unit),
                          a && b ? change_text(*a, *b, measure.unit) : "",
                          a && b && measure.unit != Unit::percent ? ratio_text(*a, *b) : ""});
  }
  page.heading("Totals", "all but the run time summed over threads");
  page.table(std::move(table));
}

void print_regions(const std::vector<RegionChange>& changes, Page& page) {
  if (changes.empty()) return;
  Table table{{{"", true}, {"count A"}, {"count B"}, {"self A"}, {"self B"}, {"change"}, {"B/A"}}};
  const size_t listed = std::min(changes.size(), page.style().rows);
  for (const RegionChange& region : std::span(changes).first(listed)) {
    const auto& [a, b] = region.totals;
    table.rows.push_back({region.name, compact(a.count), compact(b.count), duration(a.self),
                          duration(b.self), change_text(a.self, b.self, Unit::time),
                          ratio_text(a.self, b.self)});
  }
  page.heading("Regions", "by change in self time");
  page.table(std::move(table));
  page.omitted(changes.size() - listed, "region");
}

std::string verdict(const Reports& reports, const std::vector<RegionChange>& changes) {
  const double a = reports[0]->analysis.profile.span.length(),
               b = reports[1]->analysis.profile.span.length();
  std::string text = std::abs(b - a) <= a / 200
                         ? fmt::format("B takes as long as A, {}.", duration(b))
                         : fmt::format("B takes {} {} time than A: {} against {}.",
                                       percentage(analysis::percent(std::abs(b - a), a)),
                                       b < a ? "less" : "more", duration(b), duration(a));
  // A thread that idles longer is a result of the change, not its cause.
  const auto most = std::find_if(changes.begin(), changes.end(),
                                 [](const RegionChange& each) { return !each.is_idle; });
  if (most == changes.end() || most->change() == 0) return text;
  return fmt::format("{} The largest change is in {}, from {} to {}.", text, most->name,
                     duration(most->totals[0].self), duration(most->totals[1].self));
}

}  // namespace

std::string diff_text(const Report& a, const Report& b, const Page::Style& style) {
  const Reports reports{&a, &b};
  const std::vector<RegionChange> changes = compare_regions(reports);
  Page page(style);
  const auto lead = [&](const Report* report) { return report == &a ? "A: " : "B: "; };
  for (const Report* report : reports) {
    page.paragraph(
        fmt::format("{}; {}", report->analysis.profile.processes.front().process->command,
                    report->input.description()),
        lead(report));
  }
  page.heading("Findings");
  page.paragraph(verdict(reports, changes));
  for (const Report* report : reports) {
    const std::string indent = std::string("  ") + lead(report);
    if (!report->findings.empty()) page.paragraph(report->findings.front().text, indent);
    const std::vector<std::string> notes = report->notes();
    for (size_t i = 0; i < std::min(notes.size(), (style.rows + 2) / 3); ++i)
      page.paragraph(notes[i], indent);
  }
  print_totals(compare_totals(reports), page);
  print_regions(changes, page);
  return page.text();
}

std::string diff_json(const Report& a, const Report& b) {
  const Reports reports{&a, &b};
  constexpr const char* sides[] = {"a", "b"};
  Json json;
  for (size_t side = 0; side < reports.size(); ++side) {
    json[sides[side]] = {{"key", reports[side]->analysis.run.key},
                         {"notes", reports[side]->notes()}};
  }
  for (const Measure& measure : compare_totals(reports)) {
    for (size_t side = 0; side < reports.size(); ++side) {
      json["totals"][measure.key][sides[side]] =
          measure.values[side] ? Json(*measure.values[side]) : Json();
    }
  }
  Json regions = Json::array();
  for (const RegionChange& change : compare_regions(reports)) {
    Json& region = regions.emplace_back(Json{{"name", change.name}});
    for (size_t side = 0; side < reports.size(); ++side) {
      const RegionTotals& totals = change.totals[side];
      region[sides[side]] = {
          {"count", totals.count}, {"total_ns", totals.total}, {"self_ns", totals.self}};
    }
  }
  json["regions"] = std::move(regions);
  return json_text(json) + '\n';
}

}  // namespace lifeline::report
