#include "tests/bench/harness/peers.hpp"

using namespace lifeline::bench;

namespace {

constexpr double event_count = 10e6;

Command traced(const Command& command) {
  return command.under({staged_bin("monitor-trace"), "record", "--"});
}

// The peers always get the instrumented program, since they do not know our annotations.
void compare_events(const std::string& program, const std::string& threads) {
  const Command calls{{built("tests/bench/recorder/calls"), threads}};
  double bytes = 0;
  const auto weigh = [&](const Result& result, const std::string& folder) {
    bytes = static_cast<double>(bytes_under(folder));
    return result.seconds;
  };
  const std::string functions = source("tests/bench/recorder/extrae-functions.txt");
  const Medians medians =
      measure({{"ours", traced({{built("tests/bench/recorder/" + program), threads}}), weigh},
               {"uftrace", calls.under({peer("uftrace"), "record", "--no-libcall"})},
               {"LTTng", calls.under(lttng("cyg-profile-fast", "lttng_ust_cyg_profile_fast")),
                having_recorded(event_count, printed_seconds)},
               {"Extrae", calls.under(extrae("pttrace", {"EXTRAE_FUNCTIONS=" + functions})),
                having_recorded(event_count)}},
              7);
  medians.ratio_at_most("ours", "uftrace", 0.45);
  medians.ratio("ours", "LTTng");
  medians.ratio("ours", "Extrae");
  figure("ns an event", medians["ours"] * 1e9 / event_count);
  at_most("bytes an event", bytes / event_count, 6);
}

Medians compare_sequence(const std::string& threads, int repeats) {
  const Command bare{{built("tests/bench/recorder/sequence"), threads}};
  return measure({{"bare", bare}, {"ours", traced(bare)}}, repeats);
}

}  // namespace

LIFELINE_BENCH("recorder/regions-1-thread") { compare_events("regions", "1"); }
LIFELINE_BENCH("recorder/regions-2-threads") { compare_events("regions", "2"); }
LIFELINE_BENCH("recorder/functions") { compare_events("calls", "1"); }

LIFELINE_BENCH("recorder/threads-in-sequence") {
  compare_sequence("10000", 21).ratio_at_most("ours", "bare", 1.15);
}

LIFELINE_BENCH("recorder/empty-program") {
  compare_sequence("0", 51).extra_ms_at_most("ours", "bare", 3);
}
