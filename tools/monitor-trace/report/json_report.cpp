#include <fmt/core.h>

#include <utility>

#include "tools/monitor-trace/report/json_parts.hpp"
#include "tools/monitor-trace/report/report.hpp"

namespace lifeline::report {
namespace {

const char* name_of(reader::Ending ending) {
  constexpr const char* names[] = {"exit", "signal", "exec", "running", "killed", "unknown"};
  return names[static_cast<size_t>(ending)];
}

const char* name_of(format::ThreadEnding ending) {
  constexpr const char* names[] = {"unknown", "returned", "exited", "cancelled", "with_process"};
  const auto number = static_cast<size_t>(ending);
  return names[number < std::size(names) ? number : 0];
}

Json thread_json(const analysis::Analysis& analysis, const analysis::ThreadProfile& thread) {
  const reader::Run& run = analysis.run;
  Json json;
  json["tid"] = thread.tid;
  json["number"] = thread.number;
  json["name"] = thread.name;
  json["parent"] = thread.parent < 0 ? Json() : Json(thread.parent);
  json["start_routine"] = thread.start_routine.offset == 0
                              ? Json()
                              : Json(run.symbols.frames(thread.start_routine).back().function);
  json["ending"] = name_of(thread.ending);
  json["begin_ns"] = thread.begin;
  json["end_ns"] = thread.end;
  json["events"] = thread.events;
  json["time"] = time_json(thread.time);
  json["counters"] = counters_json(run, thread.counters);
  if (analysis.profile.has_thread_regions) {
    Json& regions = json["regions"] = Json::array();
    for (const analysis::RegionTotals& totals : thread.regions)
      regions.push_back(region_json(run, totals));
  }
  return json;
}

Json process_json(const reader::Run& run, const analysis::ProcessProfile& profile) {
  const reader::Process& process = *profile.process;
  Json json;
  json["pid"] = process.pid;
  json["command"] = process.command;
  json["rank"] = rank_json(process);
  json["mpi"] = process.is_mpi;
  json["host"] = process.host;
  json["parent_pid"] = process.parent_pid;
  json["forked"] = process.forked;
  json["ending"] = name_of(process.ending);
  json["status"] = process.status < 0 ? Json() : Json(process.status);
  json["begin_ns"] = process.begin;
  json["end_ns"] = process.end;
  json["lost"] = process.lost;
  json["time"] = time_json(profile.time);
  json["counters"] = counters_json(run, profile.counters);
  return json;
}

// An object that is left open for one more key.
std::string without_brace(const Json& object) {
  std::string text = json_text(object);
  text.pop_back();
  return text;
}

}  // namespace

// Threads are written one at a time, as a million of them would not fit in memory as JSON.
void write_json(const Report& report, std::FILE* out) {
  const analysis::Analysis& analysis = report.analysis;
  const Json summary = summary_json(report);
  std::fputs("{", out);
  for (const auto& item : summary.items())
    fmt::print(out, "\"{}\":{},\n", item.key(), json_text(item.value()));
  std::fputs("\"processes\":[", out);
  const auto& processes = analysis.profile.processes;
  size_t opened = 0;
  const char* before_thread = nullptr;
  const auto open_through = [&](uint32_t index) {
    for (; opened < processes.size() && processes[opened].process->index <= index; ++opened) {
      fmt::print(out, "{}\n{},\"threads\":[", opened == 0 ? "" : "]},",
                 without_brace(process_json(analysis.run, processes[opened])));
      before_thread = "\n";
    }
  };
  analysis.profile.for_each_thread([&](const analysis::ThreadProfile& thread) {
    open_through(thread.process);
    fmt::print(out, "{} {}", std::exchange(before_thread, ",\n"),
               json_text(thread_json(analysis, thread)));
  });
  open_through(UINT32_MAX);
  std::fputs("]}]}\n", out);
}

}  // namespace lifeline::report
