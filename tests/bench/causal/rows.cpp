#include <cmath>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/bench/harness/bench.hpp"

using namespace lifeline::bench;

namespace {

// In loop turns: about 1 ms, and a tenth of that.
constexpr long coarse = 800'000, fine = 80'000;

// Lasts about `seconds`.
Command scenario(const std::string& name, long unit, double seconds) {
  const long rounds = std::lround(seconds * 500 * coarse / static_cast<double>(unit));
  return {{built("tests/bench/causal/causal-scenarios"), name, std::to_string(unit),
           std::to_string(rounds)}};
}

void compare_with_reality(const std::string& name, long unit) {
  const TempFolder trace;
  run_ok(scenario(name, unit, 8)
             .under({staged_bin("monitor-trace"), "causal", "-o", trace.path(),
                     "--function=on_path,off_path", "--speedups=10,20,30"}));
  const auto report = nlohmann::json::parse(
      run_ok({{staged_bin("monitor-trace"), "report", trace.path(), "--json"}}).out);
  Command shortened = scenario(name, unit, 4);
  shortened.argv.emplace_back("real");
  std::istringstream lines(run_ok(shortened).out);
  std::string function;
  int percent = 0;
  for (double real = 0; lines >> function >> percent >> real;) {
    double predicted = INFINITY;
    for (const auto& row : report.at("causal")) {
      if (row.at("location") == function && row.at("speedup_percent") == percent) {
        predicted = row.at("predicted_percent");
      }
    }
    std::ostringstream what;
    what.precision(1);
    what << std::fixed << function << ' ' << percent << "%: predicted " << predicted << ", real "
         << real << ", error";
    at_most(what.str(), std::abs(predicted - real), 3);
  }
}

void measure_overhead(const Command& bare) {
  const Arguments causal{staged_bin("monitor-trace"), "causal", "--speedups", "0", "--"};
  measure({{"bare", bare}, {"causal", bare.under(causal)}}, 3)
      .ratio_at_most("causal", "bare", 1.03);
}

}  // namespace

LIFELINE_BENCH("causal/accuracy/coarse/barrier") { compare_with_reality("barrier", coarse); }
LIFELINE_BENCH("causal/accuracy/coarse/lock") { compare_with_reality("lock", coarse); }
LIFELINE_BENCH("causal/accuracy/coarse/queue") { compare_with_reality("queue", coarse); }
LIFELINE_BENCH("causal/accuracy/fine/barrier") { compare_with_reality("barrier", fine); }
LIFELINE_BENCH("causal/accuracy/fine/lock") { compare_with_reality("lock", fine); }
LIFELINE_BENCH("causal/accuracy/fine/queue") { compare_with_reality("queue", fine); }

LIFELINE_BENCH("causal/overhead/barrier") { measure_overhead(scenario("barrier", coarse, 1.5)); }
LIFELINE_BENCH("causal/overhead/lock") { measure_overhead(scenario("lock", fine, 1.5)); }
LIFELINE_BENCH("causal/overhead/queue") { measure_overhead(scenario("queue", fine, 1.5)); }

// A lost wake-up would hang a run, which the watchdog reports.
LIFELINE_BENCH("causal/task-pool") {
  const TempFolder trace;
  const Command pool{{program("causal/task_pool"), "30000"}};
  int finished = 0;
  for (int i = 0; i < 100; ++i) {
    const Result result =
        run(pool.under({staged_bin("monitor-trace"), "causal", "-o", trace.path()}));
    finished += result.ok() && result.out == "all done\n";
  }
  at_least("runs of 100 that finished, with 30,000 waits each", finished, 100);
}
