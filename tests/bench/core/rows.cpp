// The core, preloaded without a launcher, against the bare program.
#include "tests/bench/harness/bench.hpp"

using namespace lifeline::bench;

namespace {

enum class Timed { whole_process, work_alone };

Medians against_bare(const Arguments& arguments, Timed timed = Timed::whole_process) {
  const Command bare = Command{arguments}.under({built("tests/bench/core/workloads")});
  const auto preloading = [&](const std::string& library) {
    return library.empty() ? Command{{""}} : Command{bare.argv, {{"LD_PRELOAD", library}}};
  };
  std::vector<Variant> variants{
      {"bare", bare},
      {"core", preloading(staged_lib("libmonitor.so.0"))},
      {"empty preload", preloading(built("tests/bench/core/empty-preload.so"))},
      {"original", preloading(peer("lib/libmonitor.so.0", "BENCH_LIBMONITOR"))}};
  for (Variant& variant : variants) {
    if (timed == Timed::whole_process) break;
    variant.seconds = [](const Result& result, const std::string&) {
      return std::stod(result.out);
    };
  }
  Medians medians = measure(variants);
  medians.ratio("empty preload", "bare");
  medians.ratio("original", "bare");
  return medians;
}

}  // namespace

LIFELINE_BENCH("core/300-programs") {
  against_bare({"programs", "300", built("tests/bench/core/empty")})
      .ratio_at_most("core", "bare", 1.17);
}

LIFELINE_BENCH("core/exit-with-8-threads") {
  against_bare({"blocked", "8"}).extra_ms_at_most("core", "bare", 1);
}

LIFELINE_BENCH("core/exit-with-1000-threads") {
  against_bare({"blocked", "1000"}).ratio_at_most("core", "bare", 1.5);
}

LIFELINE_BENCH("core/30-system-calls") {
  against_bare({"system", "30"}).ratio_at_most("core", "bare", 1.1);
}

// Without filling the gibibyte, what is left is mostly the start of 30 preloaded shells.
LIFELINE_BENCH("core/system-calls-alone") {
  against_bare({"system", "30"}, Timed::work_alone).ratio("core", "bare");
}

LIFELINE_BENCH("core/1M-signal-masks") {
  against_bare({"masks", "1000000"}).ratio_at_most("core", "bare", 1.1);
}

LIFELINE_BENCH("core/20000-threads") {
  against_bare({"threads", "20000"}).ratio_at_most("core", "bare", 1.03);
}
