#include "tests/bench/harness/peers.hpp"

using namespace lifeline::bench;

namespace {

Command locks(long pairs) {
  return {{built("tests/bench/pthread/bench-locks"), std::to_string(pairs)}};
}

double added_ns(const Medians& medians, const std::string& name, long pairs) {
  return (medians[name] - medians["bare"]) * 1e9 / static_cast<double>(pairs);
}

}  // namespace

LIFELINE_BENCH("pthread/free-lock") {
  constexpr long pairs = 20'000'000;
  const Command bare = locks(pairs);
  const Medians medians = measure(
      {{"bare", bare}, {"ours", bare.under({staged_bin("monitor-trace"), "record", "--"})}}, 7);
  at_most("ns added to a lock and unlock", added_ns(medians, "ours", pairs), 4);
}

LIFELINE_BENCH("pthread/all-locks") {
  constexpr long pairs = 2'000'000;
  const Command bare = locks(pairs);
  const Medians medians = measure(
      {{"bare", bare},
       {"ours", bare.under({staged_bin("monitor-trace"), "record", "--locks", "all", "--"})},
       {"uftrace", bare.under({peer("uftrace"), "record", "--force"})},
       {"eztrace", bare.under({peer("eztrace"), "-t", "pthread"})},
       {"LTTng", bare.under(lttng("pthread-wrapper", "lttng_ust_pthread")),
        having_recorded(pairs, printed_seconds)},
       // Extrae 5 takes any value but 1 for yes.
       {"Extrae", bare.under(extrae("pttrace", {"EXTRAE_PTHREAD_LOCKS=yes"})),
        having_recorded(pairs)}},
      5);
  for (const char* name : {"ours", "uftrace", "eztrace", "LTTng", "Extrae"}) {
    figure(std::string(name) + ": ns added to a lock and unlock", added_ns(medians, name, pairs));
  }
  at_most("added time, ours / uftrace",
          added_ns(medians, "ours", pairs) / added_ns(medians, "uftrace", pairs), 0.3);
}
