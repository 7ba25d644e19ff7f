#include <algorithm>

#include "tests/bench/harness/bench.hpp"

using namespace lifeline::bench;

namespace {

// Reports on a small and a ten times larger synthetic trace, each made by `generate` from a shape.
void compare_sizes(const Arguments& small, const Arguments& large, double large_events) {
  const TempFolder scratch;
  double peak_mb = 0;
  const auto variant = [&](const std::string& name, const Arguments& shape) {
    run_ok(Command{shape}.under({built("tests/bench/report/generate"), scratch / name}));
    const Command report{{"sh", "-c", R"(ulimit -n 1024; exec "$0" report "$1")",
                          staged_bin("monitor-trace"), scratch / name}};
    return Variant{name, report, [&](const Result& result, const std::string&) {
                     peak_mb = std::max(peak_mb, static_cast<double>(result.peak_rss_kib) / 1024);
                     return result.seconds;
                   }};
  };
  const Medians medians = measure({variant("small", small), variant("ten times", large)}, 3);
  figure("million events a second", large_events / medians["ten times"] / 1e6);
  medians.ratio_at_most("ten times", "small", 12);
  at_most("peak memory, MB", peak_mb, 256);
}

}  // namespace

LIFELINE_BENCH("report/speed") {
  const TempFolder scratch;
  const Command calls{{built("tests/bench/report/report-calls")}};
  const std::string ours = staged_bin("monitor-trace"), uftrace = peer("uftrace");
  run_ok(calls.under({ours, "record", "-o", scratch / "ours", "--"}));
  if (!uftrace.empty())
    run_ok(
        calls.under({uftrace, "record", "--no-libcall", "--no-event", "-d", scratch / "uftrace"}));
  const Medians medians =
      measure({{"report", {{ours, "report", scratch / "ours"}}},
               {"uftrace report", {{uftrace, "report", "-d", scratch / "uftrace"}}}},
              5);
  figure("million events a second", 10 / medians["report"]);
  at_least("times as fast as uftrace", medians["uftrace report"] / medians["report"], 3);
}

LIFELINE_BENCH("report/100M-events") {
  compare_sizes({"calls", "10000000", "2"}, {"calls", "100000000", "2"}, 1e8);
}

LIFELINE_BENCH("report/4096-ranks") {
  compare_sizes({"ring", "410", "300"}, {"ring", "4096", "300"}, 4096.0 * 300 * 8);
}

LIFELINE_BENCH("report/100M-mpi-events") {
  compare_sizes({"ring", "4096", "305"}, {"ring", "4096", "3052"}, 1e8);
}

LIFELINE_BENCH("report/100000-threads") {
  compare_sizes({"threads", "10000"}, {"threads", "100000"}, 2e5);
}
