#include <cmath>
#include <cstdlib>
#include <sstream>

#include "tests/bench/harness/bench.hpp"
#include "tests/support/trace.hpp"

using namespace lifeline::bench;

namespace {

// In loop turns: about 1 ms, and a tenth of that.
constexpr long coarse = 800'000, fine = 80'000;

// About the least that gives predictions worth having.
constexpr double seconds_of_a_run = 3;

// Lasts about `seconds`.
Command scenario(const std::string& name, long unit, double seconds) {
  const long rounds = std::lround(seconds * 500 * coarse / static_cast<double>(unit));
  return {{built("tests/bench/causal/causal-scenarios"), name, std::to_string(unit),
           std::to_string(rounds)}};
}

using Gains =
    std::map<std::pair<std::string, int>, std::vector<double>>;  // by function and speedup

void add_predictions(const Command& command, Gains& gains) {
  const TempFolder trace;
  run_ok(command.under({staged_bin("monitor-trace"), "causal", "-o", trace.path(),
                        "--function=on_path,off_path", "--speedups=10,20,30"}));
  const nlohmann::json report = report_of(trace.path());
  for (const auto& row : report.at("causal")) {
    gains[{row.at("location"), row.at("speedup_percent")}].push_back(row.at("predicted_percent"));
  }
}

void add_real_gains(Command command, Gains& gains) {
  command.argv.emplace_back("real");
  std::istringstream lines(run_ok(command).out);
  int percent = 0;
  for (double gain = 0; lines >> percent >> gain;) gains[{"on_path", percent}].push_back(gain);
}

void compare_with_reality(const std::string& name, long unit) {
  Gains predicted, real;
  for (int round = 0; round < repeats_or(5); ++round) {
    add_predictions(scenario(name, unit, seconds_of_a_run), predicted);
    add_real_gains(scenario(name, unit, 2), real);
  }
  for (const std::string function : {"on_path", "off_path"}) {
    for (const int percent : {10, 20, 30}) {
      const double prediction = median(predicted[{function, percent}]);
      const double truth = function == "on_path" ? median(real[{function, percent}]) : 0;
      std::ostringstream what;
      what.precision(1);
      what << std::fixed << function << ' ' << percent << "%: " << prediction << " for " << truth
           << ", error";
      at_most(what.str(), std::isnan(prediction) ? INFINITY : std::abs(prediction - truth), 3);
    }
  }
}

Medians without_speedups(const Command& bare) {
  const Arguments causal{staged_bin("monitor-trace"), "causal", "--speedups", "0", "--"};
  return measure({{"bare", bare}, {"causal", bare.under(causal)}}, 5);
}

void measure_overhead(const std::string& name, long unit) {
  without_speedups(scenario(name, unit, seconds_of_a_run)).ratio_at_most("causal", "bare", 1.03);
}

}  // namespace

LIFELINE_BENCH("causal/accuracy/coarse/barrier") { compare_with_reality("barrier", coarse); }
LIFELINE_BENCH("causal/accuracy/coarse/lock") { compare_with_reality("lock", coarse); }
LIFELINE_BENCH("causal/accuracy/coarse/queue") { compare_with_reality("queue", coarse); }
LIFELINE_BENCH("causal/accuracy/fine/barrier") { compare_with_reality("barrier", fine); }
LIFELINE_BENCH("causal/accuracy/fine/lock") { compare_with_reality("lock", fine); }
LIFELINE_BENCH("causal/accuracy/fine/queue") { compare_with_reality("queue", fine); }

LIFELINE_BENCH("causal/overhead/barrier") { measure_overhead("barrier", coarse); }
LIFELINE_BENCH("causal/overhead/lock") { measure_overhead("lock", fine); }
LIFELINE_BENCH("causal/overhead/queue") { measure_overhead("queue", fine); }

// Mostly the start, and mapping the code for a new folder.
LIFELINE_BENCH("causal/overhead/short-run") {
  const Medians medians = without_speedups(scenario("barrier", coarse, 0.05));
  figure("causal - bare, ms", (medians["causal"] - medians["bare"]) * 1e3);
}

// A lost wake-up would hang a run, which the watchdog reports.
LIFELINE_BENCH("causal/task-pool") {
  const TempFolder trace;
  const char* const chosen = std::getenv("BENCH_WAITS");
  const std::string waits = chosen != nullptr ? chosen : "20000";
  const Command pool{{program("causal/task_pool"), waits}};
  int finished = 0;
  for (int i = 0; i < 100; ++i) {
    const Result result =
        run(pool.under({staged_bin("monitor-trace"), "causal", "-o", trace.path()}));
    finished += result.ok() && result.out == "all done\n";
  }
  at_least("of 100 runs of " + waits + " waits, finished", finished, 100);
}
