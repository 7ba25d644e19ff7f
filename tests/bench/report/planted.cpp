// How far the first finding is from the loss that a program planted and measured for itself.

#include <cmath>
#include <filesystem>

#include "tests/bench/harness/bench.hpp"
#include "tests/support/trace.hpp"

using namespace lifeline::bench;

namespace {

void compare(const std::string& what, const std::string& kind, const Arguments& launcher,
             const Arguments& argv) {
  double error = NAN;
  if (std::filesystem::exists(argv.front()) && (launcher.empty() || !launcher.front().empty())) {
    const TempFolder trace;
    const Command job =
        Command{argv}.under({staged_bin("monitor-trace"), "record", "-o", trace.path(), "--"});
    const double planted = std::stod(run_ok(job.under(launcher)).out);
    const nlohmann::json first = report_of(trace.path())["findings"].at(0);
    figure(what + ", planted %", planted);
    error = first["kind"] == kind ? std::abs(first["percent"].get<double>() - planted) : 100;
  }
  at_most(what + ", points off", error, 3);
}

}  // namespace

LIFELINE_BENCH("report/planted") {
  const Arguments two_ranks{peer("mpiexec.mpich"), "-n", "2"};
  const std::string slow_rank = program("report/slow_rank-mpich");
  compare("imbalance of ranks", "load_imbalance", two_ranks, {slow_rank, "barrier"});
  compare("late sender", "late_sender", two_ranks, {slow_rank, "messages"});
  compare("imbalance on libgomp", "load_imbalance", {}, {program("report/uneven_threads-gcc")});
  compare("imbalance on libomp", "load_imbalance", {}, {program("report/uneven_threads-clang")});
  compare("hot lock", "lock_contention", {}, {program("report/hot_lock")});
}
