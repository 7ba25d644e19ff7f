#pragma once

#include <nlohmann/json.hpp>

#include "tools/monitor-trace/analysis/analysis.hpp"
#include "tools/monitor-trace/report/json_text.hpp"

namespace lifeline::report {

inline Json rank_json(const reader::Process& process) {
  return process.rank == reader::Process::no_rank ? Json() : Json(process.rank);
}

inline Json counters_json(const reader::Run& run, const analysis::Counts& counts) {
  Json json = Json::object();
  for (const auto& [counter, value] : counts.entries()) json[run.counters[counter]] = value;
  return json;
}

inline Json time_json(const analysis::TimeSplit& time) {
  Json json;
  json["useful_ns"] = time.useful();
  json["mpi_ns"] = time.mpi();
  json["openmp_wait_ns"] = time.openmp();
  json["lock_wait_ns"] = time.locks();
  json["other_wait_ns"] = time.other_waits();
  json["paused_ns"] = time.paused;
  return json;
}

// The keys that a region has both for one thread and for all.
inline Json region_json(const reader::Run& run, const analysis::RegionTotals& totals) {
  Json json;
  json["name"] = run.regions[totals.region].name;
  json["count"] = totals.count;
  json["total_ns"] = totals.total;
  json["self_ns"] = totals.self;
  json["unfinished"] = totals.unfinished;
  json["counters"] = counters_json(run, totals.counters);
  return json;
}

}  // namespace lifeline::report
