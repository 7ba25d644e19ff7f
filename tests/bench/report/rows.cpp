#include "tests/bench/report/traces.hpp"

using namespace lifeline::bench;

LIFELINE_BENCH("report/speed") {
  const RecordedCalls traces;
  const Medians medians =
      measure({{"report", {{staged_bin("monitor-trace"), "report", traces.ours}}},
               {"uftrace report", {{traces.uftrace, "report", "-d", traces.theirs}}}},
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

LIFELINE_BENCH("report/1M-threads") {
  compare_sizes({"threads", "100000"}, {"threads", "1000000"}, 2e6);
}
