// Large traces for the rows that time how they are read.
#pragma once

#include <algorithm>

#include "tests/bench/harness/bench.hpp"

namespace lifeline::bench {

// The same 10 million function events, recorded by us and by uftrace.
struct RecordedCalls {
  RecordedCalls() {
    const Command calls{{built("tests/bench/report/report-calls")}};
    run_ok(calls.under({staged_bin("monitor-trace"), "record", "-o", ours, "--"}));
    if (uftrace.empty()) return;
    run_ok(calls.under({uftrace, "record", "--no-libcall", "--no-event", "-d", theirs}));
  }

  const TempFolder scratch;
  const std::string ours = scratch / "ours", theirs = scratch / "uftrace";
  const std::string uftrace = peer("uftrace");
};

// Runs each subcommand on a small and a ten times larger synthetic trace, each made by `generate`
// from a shape.
inline void compare_sizes(const Arguments& small, const Arguments& large, double large_events,
                          const std::map<std::string, Arguments>& subcommands = {
                              {"report", {"report"}}}) {
  const TempFolder scratch;
  run_ok(Command{small}.under({built("tests/bench/report/generate"), scratch / "small"}));
  run_ok(Command{large}.under({built("tests/bench/report/generate"), scratch / "large"}));
  for (const auto& subcommand : subcommands) {
    double peak_mb = 0;
    const auto variant = [&](const std::string& size) {
      const Arguments limited{"sh", "-c", R"(ulimit -n 1024; exec "$0" "$@")",
                              staged_bin("monitor-trace")};
      return Variant{subcommand.first + ", " + size,
                     Command{{scratch / size}}.under(subcommand.second).under(limited),
                     [&](const Result& result, const std::string&) {
                       peak_mb = std::max(peak_mb, static_cast<double>(result.peak_rss_kib) / 1024);
                       return result.seconds;
                     }};
    };
    const Variant once = variant("small"), ten_times = variant("large");
    const Medians medians = measure({once, ten_times}, 3);
    figure("million events a second", large_events / medians[ten_times.name] / 1e6);
    medians.ratio_at_most(ten_times.name, once.name, 12);
    at_most("peak memory, MB", peak_mb, 256);
  }
}

}  // namespace lifeline::bench
