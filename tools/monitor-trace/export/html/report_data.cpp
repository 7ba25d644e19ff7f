#include <map>

#include "tools/monitor-trace/export/html/page_data.hpp"
#include "tools/monitor-trace/report/json_parts.hpp"
#include "tools/monitor-trace/report/labels.hpp"

namespace lifeline::exports::html {
namespace {

constexpr size_t max_table_rows = 500, max_locks = 100, max_sites = 3, max_causal_points = 2000;
constexpr int max_matrix_side = 96;

void shorten_texts(Json& json, size_t longest) {
  if (json.is_string()) json = short_text(json.get_ref<const std::string&>(), longest);
  if (!json.is_structured()) return;
  for (Json& item : json) shorten_texts(item, longest);
}

// The first items of a list, and how many it had.
Json first_of(Json& list, size_t most) {
  const size_t count = list.size();
  if (count > most) list.erase(list.begin() + most, list.end());
  shorten_texts(list, 200);
  return {{"count", count}, {"items", std::move(list)}};
}

Json locks_data(Json& locks) {
  Json data = first_of(locks, max_locks);
  for (Json& lock : data["items"]) lock["sites"] = first_of(lock["sites"], max_sites)["items"];
  return data;
}

// Of too many, those that lived longest.
Json threads_data(const analysis::Analysis& analysis) {
  const auto& all = analysis.profile.threads;
  const auto outlives = [](const analysis::ThreadProfile* a, const analysis::ThreadProfile* b) {
    return std::pair(-a->life(), a) < std::pair(-b->life(), b);
  };
  std::vector<const analysis::ThreadProfile*> kept(all.size());
  for (size_t i = 0; i < all.size(); ++i) kept[i] = &all[i];
  const size_t count = std::min(kept.size(), max_table_rows);
  std::partial_sort(kept.begin(), kept.begin() + count, kept.end(), outlives);
  kept.resize(count);
  std::sort(kept.begin(), kept.end());
  Json items = Json::array();
  for (const analysis::ThreadProfile* thread : kept) {
    const reader::Process& process = analysis.run.processes[thread->process];
    items.push_back({{"process", short_text(report::process_label(process))},
                     {"numbers", report::thread_numbers(*thread)},
                     {"role", short_text(report::thread_role(analysis.run, *thread))},
                     {"life_ns", thread->life()},
                     {"time", report::time_json(thread->time)},
                     {"counters", report::counters_json(analysis.run, thread->counters)}});
  }
  return {{"count", all.size()}, {"items", std::move(items)}};
}

// Cells of sender, receiver, messages and bytes. With many ranks, a cell holds several.
Json matrix_data(const analysis::Analysis& analysis) {
  const analysis::Communication& mpi = analysis.communication;
  int64_t ranks = 1;
  for (const reader::Process& process : analysis.run.processes)
    ranks = std::max<int64_t>(ranks, process.rank + 1L);
  for (const analysis::MatrixCell& cell : mpi.matrix)
    ranks = std::max({ranks, cell.from + 1L, cell.to + 1L});
  int64_t per_cell = mpi.ranks_per_cell;
  while (ranks > per_cell * max_matrix_side) per_cell *= 2;
  std::map<std::pair<int, int>, std::pair<uint64_t, uint64_t>> sums;
  for (const analysis::MatrixCell& cell : mpi.matrix) {
    if (cell.from < 0 || cell.to < 0) continue;
    auto& [messages, bytes] = sums[{cell.from / per_cell, cell.to / per_cell}];
    messages += cell.messages;
    bytes += cell.bytes;
  }
  Json cells = Json::array();
  for (const auto& [place, sum] : sums)
    cells.push_back({place.first, place.second, sum.first, sum.second});
  return {{"ranks", ranks}, {"ranks_per_cell", per_cell}, {"cells", std::move(cells)}};
}

// The ranks that kept others waiting longest.
Json delays_data(const analysis::Analysis& analysis) {
  const analysis::Delays& sends = analysis.communication.late_senders;
  const analysis::Delays& arrivals = analysis.communication.late_arrivals;
  std::vector<Json> ranks;
  for (const reader::Process& process : analysis.run.processes) {
    if (!process.is_mpi) continue;
    const size_t at = process.index;
    ranks.push_back({{"rank", process.rank},
                     {"as_sender_ns", sends.caused[at]},
                     {"at_collectives_ns", arrivals.caused[at]},
                     {"caused_ns", sends.caused[at] + arrivals.caused[at]},
                     {"waited_ns", sends.suffered[at] + arrivals.suffered[at]}});
  }
  std::stable_sort(ranks.begin(), ranks.end(),
                   [](const Json& a, const Json& b) { return a["caused_ns"] > b["caused_ns"]; });
  Json list = std::move(ranks);
  return first_of(list, max_table_rows);
}

}  // namespace

Json report_data(const report::Report& report) {
  const analysis::Analysis& analysis = report.analysis;
  Json summary = report::summary_json(report);
  Json data;
  for (const char* key : {"run", "events", "lost", "efficiency"})
    data[key] = std::move(summary[key]);
  for (const char* key : {"findings", "notes"}) {
    Json& list = data[key] = std::move(summary[key]);
    list.erase(list.begin() + std::min(list.size(), max_table_rows), list.end());
    shorten_texts(list, 2000);
  }
  for (size_t i = 0; i < data["findings"].size(); ++i)
    data["findings"][i]["is_loss"] = report.findings[i].is_loss;
  data["time"] = report::time_json(analysis.profile.awake);
  data["regions"] = first_of(summary["regions"], max_table_rows);
  data["values"] = first_of(summary["values"], max_table_rows);
  data["causal"] = first_of(summary["causal"], max_causal_points);
  data["locks"] = locks_data(summary["locks"]);
  data["waits"] = locks_data(summary["waits"]);
  data["threads"] = threads_data(analysis);
  data["delays"] = delays_data(analysis);
  summary["messages"]["matrix"] = matrix_data(analysis);
  data["messages"] = std::move(summary["messages"]);

  const auto& processes = analysis.profile.processes;
  const reader::Process& first = *processes.front().process;
  data["job"] = {{"program", short_text(report::program_name(first))},
                 {"command", short_text(first.command, 1000)},
                 {"processes", processes.size()},
                 {"ranks", analysis.profile.ranks},
                 {"hosts", analysis.profile.hosts},
                 {"threads", analysis.profile.thread_count},
                 {"is_filtered", !analysis.selection.is_all()}};
  return data;
}

}  // namespace lifeline::exports::html
