#include <fmt/core.h>

#include <algorithm>

#include "tools/monitor-trace/report/labels.hpp"
#include "tools/monitor-trace/report/tables.hpp"
#include "tools/monitor-trace/report/units.hpp"

namespace lifeline::report {

using analysis::Analysis;

void print_regions(const Analysis& analysis, Page& page) {
  const auto& regions = analysis.profile.regions;
  if (regions.empty()) return;
  Table table{{{"", true}, {"count"}, {"total"}, {"self"}, {"share"}, {"each"}}};
  for (const std::string& counter : analysis.run.counters) table.columns.push_back({counter});
  const size_t listed = std::min(regions.size(), page.style().rows);
  for (const analysis::RegionTotals& totals : std::span(regions).first(listed)) {
    const reader::Region& region = analysis.run.regions[totals.region];
    const bool is_function = region.kind == reader::RegionKind::function;
    const auto share = analysis.profile.share_of(totals);
    auto& row = table.rows.emplace_back(std::vector<std::string>{
        is_function ? reader::Frame{region.name, region.file, region.line}.text() : region.name,
        compact(totals.count), duration(totals.total), duration(totals.self),
        share ? percentage(*share) : "",
        duration(static_cast<double>(totals.total) / std::max<uint64_t>(totals.count, 1))});
    for (uint32_t i = 0; i < analysis.run.counters.size(); ++i)
      row.push_back(counter_text(totals.counters, i));
  }
  page.heading("Regions", "summed over threads, by self time");
  page.table(std::move(table));
  page.omitted(regions.size() - listed, "region");
}

void print_values(const Analysis& analysis, Page& page) {
  const auto& values = analysis.profile.values;
  if (values.empty()) return;
  Table table{{{"", true}, {"count"}, {"least"}, {"mean"}, {"greatest"}}};
  for (const auto& [label, totals] : values) {
    if (table.rows.size() == page.style().rows) break;
    table.rows.push_back(
        {analysis.run.regions[label].name, compact(totals.count), std::to_string(totals.min),
         fmt::format("{:.6g}", totals.sum / totals.count), std::to_string(totals.max)});
  }
  const size_t listed = table.rows.size();
  page.heading("Values");
  page.table(std::move(table));
  page.omitted(values.size() - listed, "value");
}

void print_locks(const Analysis& analysis, Page& page) {
  const auto& locks = analysis.profile.locks.locks;
  if (locks.empty()) return;
  const bool asked_for =
      locks.front().totals.operations != 0 || page.style().rows > Page::Style{}.rows;
  if (!asked_for && locks.front().totals.time < analysis.profile.time.busy() / 1000) return;
  constexpr size_t sites_per_lock = 3;
  Table table{{{"", true}, {"waited"}, {"waits"}, {"longest"}, {"free uses"}, {"call site", true}}};
  size_t listed = 0;
  for (; listed < locks.size() && table.rows.size() < (page.style().rows + 1) / 2; ++listed) {
    const analysis::Lock& lock = locks[listed];
    const analysis::WaitTotals& all = lock.totals;
    table.rows.push_back({lock_label(analysis.run, lock), duration(all.time), compact(all.waits),
                          duration(all.longest),
                          all.operations == 0 ? "" : compact(all.operations)});
    for (size_t i = 0; i < std::min(lock.sites.size(), sites_per_lock); ++i) {
      const double share = analysis::percent(lock.sites[i].totals.time, all.time);
      if (i != 0 && share < 10) break;
      if (i != 0) table.rows.emplace_back(5);
      const std::string site = site_label(analysis.run, lock.sites[i]);
      table.rows.back().push_back(
          share == 0 || share > 99.5 ? site : fmt::format("{:.0f}% {}", share, site));
    }
  }
  page.heading("Locks");
  page.table(std::move(table));
  page.omitted(locks.size() - listed, "lock");
}

}  // namespace lifeline::report
