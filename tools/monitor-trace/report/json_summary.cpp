#include <fmt/core.h>

#include "tools/monitor-trace/report/json_parts.hpp"
#include "tools/monitor-trace/report/labels.hpp"
#include "tools/monitor-trace/report/report.hpp"

namespace lifeline::report {
namespace {

using analysis::Analysis;
using reader::Run;

// Beyond these, a list would take more memory than the analysis.
constexpr size_t max_locks = 10'000;

template <class Items, class Convert>
Json list(const Items& items, Convert convert) {
  Json json = Json::array();
  for (const auto& item : items) json.push_back(convert(item));
  return json;
}

Json finding_json(const Finding& finding) {
  return {{"kind", finding.kind},
          {"percent", finding.percent},
          {"cost_ns", static_cast<int64_t>(std::min<double>(finding.cost_ns, reader::never))},
          {"rank", finding.rank ? Json(*finding.rank) : Json()},
          {"text", finding.text}};
}

template <class Metrics>
Json pop_json(const std::optional<Metrics>& metrics) {
  if (!metrics) return {};
  return {{"parallel_percent", metrics->parallel()},
          {"load_balance_percent", metrics->load_balance()},
          {"communication_percent", metrics->communication()}};
}

Json whole_region_json(const Analysis& analysis, const analysis::RegionTotals& totals) {
  const Run& run = analysis.run;
  const auto share = analysis.profile.share_of(totals);
  const reader::Region& region = run.regions[totals.region];
  Json json = region_json(run, totals);
  json["kind"] = reader::name_of(region.kind);
  json["file"] = region.file;
  json["line"] = region.line;
  json["share_percent"] = share ? Json(*share) : Json();
  json["threads"] = totals.threads;
  json["max_thread_ns"] = totals.longest_thread;
  return json;
}

Json waits_json(const analysis::WaitTotals& totals) {
  return {{"waits", totals.waits},
          {"wait_ns", totals.time},
          {"max_wait_ns", totals.longest},
          {"operations", totals.operations}};
}

Json site_json(const Run& run, const analysis::LockSite& site) {
  const reader::Frame& frame = run.symbols.own_frame(site.code);
  Json json{{"call", run.regions[site.region].name},
            {"function", frame.function},
            {"file", frame.file},
            {"line", frame.line}};
  json.update(waits_json(site.totals));
  return json;
}

Json locks_json(const Run& run, std::span<const analysis::Lock> locks) {
  return list(locks.first(std::min(locks.size(), max_locks)), [&](const analysis::Lock& lock) {
    Json json{{"name", lock_label(run, lock)},
              {"address", fmt::format("{:#x}", lock.address)},
              {"pid", run.processes[lock.process].pid}};
    json.update(waits_json(lock.totals));
    json["sites"] =
        list(lock.sites, [&](const analysis::LockSite& site) { return site_json(run, site); });
    return json;
  });
}

Json delays_json(const Run& run, const analysis::Delays& delays) {
  Json ranks = Json::array();
  for (const reader::Process& process : run.processes) {
    if (!process.is_mpi) continue;
    ranks.push_back({{"rank", process.rank},
                     {"waited_ns", delays.suffered[process.index]},
                     {"caused_ns", delays.caused[process.index]}});
  }
  return {{"wait_ns", delays.total}, {"waits", delays.count}, {"ranks", std::move(ranks)}};
}

Json messages_json(const Analysis& analysis) {
  const analysis::Communication& mpi = analysis.communication;
  const auto cell_json = [](const analysis::MatrixCell& cell) {
    return Json{
        {"from", cell.from}, {"to", cell.to}, {"messages", cell.messages}, {"bytes", cell.bytes}};
  };
  Json json{{"sent", mpi.sent},
            {"received", mpi.received},
            {"matched", mpi.matched},
            {"unmatched", mpi.unmatched_sends + mpi.unmatched_receives},
            {"unmatched_sends", mpi.unmatched_sends},
            {"unmatched_receives", mpi.unmatched_receives},
            {"bytes_sent", mpi.bytes_sent},
            {"bytes_received", mpi.bytes_received},
            {"collectives", mpi.collectives},
            {"ranks_per_cell", mpi.ranks_per_cell}};
  json["matrix"] = list(mpi.matrix, cell_json);
  return json;
}

}  // namespace

std::string json_text(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string json_string(std::string_view string) { return json_text(Json(string)); }

Json summary_json(const Report& report) {
  const Analysis& analysis = report.analysis;
  const Run& run = analysis.run;
  const analysis::Profile& profile = analysis.profile;
  const analysis::ClockCorrection& clocks = analysis.trace.correction();
  Json json;
  json["run"] = {{"key", run.key},
                 {"number", report.input.chosen + 1},
                 {"of", report.input.runs.size()},
                 {"start_realtime_ns", run.start_realtime_ns},
                 {"duration_ns", run.end}};
  json["events"] = profile.events;
  json["lost"] = profile.lost;
  json["findings"] = list(report.findings, finding_json);
  json["notes"] = nullptr;
  json["time"] = time_json(profile.time);
  json["efficiency"] = {{"mpi", pop_json(analysis.efficiency.mpi)},
                        {"openmp", pop_json(analysis.efficiency.openmp)}};
  json["regions"] = list(profile.regions,
                         [&](const auto& totals) { return whole_region_json(analysis, totals); });
  json["values"] = list(profile.values, [&](const auto& entry) {
    const auto& [label, totals] = entry;
    return Json{{"name", run.regions[label].name},
                {"count", totals.count},
                {"min", totals.min},
                {"max", totals.max},
                {"sum", totals.sum}};
  });
  json["locks"] = locks_json(run, profile.locks.locks);
  json["waits"] = locks_json(run, profile.locks.others);
  json["messages"] = messages_json(analysis);
  json["late_senders"] = delays_json(run, analysis.communication.late_senders);
  json["collective_waits"] = delays_json(run, analysis.communication.late_arrivals);
  json["clocks"] = {{"backwards_before", clocks.backwards_before},
                    {"backwards_after", clocks.backwards_after},
                    {"largest_shift_ns", clocks.largest_shift}};
  json["causal"] = Json::array();
  for (const auto& section : report.sections) section->add_json(json);
  json["notes"] = report.notes();
  return json;
}

}  // namespace lifeline::report
