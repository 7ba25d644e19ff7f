// Whole causal runs. Nothing here depends on how fast the machine is.

#include <filesystem>

#include "tests/causal/fixture.hpp"

using namespace lifeline;
using namespace lifeline::test;

namespace {

void check_rounds(const std::string& path, const Arguments& options) {
  const CausalFolder folder;
  folder.add_undisturbed(Command{options}.under({"--function", "heavy", "--speedups", "50"}).argv,
                         {path, "500"});
  CHECK(folder.predicted("point") == Names{"round", "request"});

  const analysis::CausalProcess process = folder.process();
  CHECK(process.period_ns > 0);
  uint64_t delay_ns = 0, selected_ns = 0;
  for (const analysis::Experiment& experiment : process.experiments) {
    if (experiment.speedup_percent == 0) {
      CHECK(experiment.delay_ns == 0);
      continue;
    }
    delay_ns += experiment.delay_ns;
    selected_ns += experiment.selected_ns;
  }
  CHECK(delay_ns > selected_ns / 10);
  CHECK(delay_ns < selected_ns * 2);
}

}  // namespace

TEST_CASE("points give experiments, whose delays follow the samples, with either clock") {
  check_rounds(program("causal/rounds"), {});
  check_rounds(program("causal/rounds"), {"--sample-clock", "timer"});
}

TEST_CASE("a program annotated with coz.h works unchanged") {
  const std::string path = built("tests/programs/causal/rounds-coz");
  if (!std::filesystem::exists(path)) return skip("coz.h is not installed");
  check_rounds(path, {});
  CHECK(Recording({{path, "3"}}).result.out == "no child\n");
}

TEST_CASE("without points each run is one experiment, planned from the earlier ones") {
  const CausalFolder folder;
  const Arguments options{"--function", "heavy", "--speedups", "0,50"};
  const Arguments command{program("causal/rounds-no-points"), "60"};
  folder.add(options, command);
  CHECK(contains(folder.notes(), "No progress or latency point was reached"));
  CHECK(contains(folder.notes(), "too few data"));

  for (int i = 0; i < 2; ++i) folder.add_undisturbed(options, command);
  CHECK(folder.predicted("point") == Names{"whole run"});
  CHECK(folder.predicted("location") == Names{"heavy"});
  CHECK(contains(folder.coz(), "selected=heavy\tspeedup=0.50"));
}

TEST_CASE("bad options are refused before anything runs") {
  const CausalFolder folder;
  const Arguments bad[] = {{"--speedups", "101"}, {"--speedups", "-5"},
                           {"--speedups", "0.5"}, {"--speedups", ","},
                           {"--line", "a.c"},     {"--line", "a.c:0"},
                           {"--line", ":4"},      {"--function", std::string(9000, 'f')}};
  for (const Arguments& options : bad) {
    const Result result = folder.attempt(options, {"echo", "ran"});
    INFO(result);
    CHECK(result.exit_code == 125);
    CHECK(result.out.empty());
    CHECK(contains(result.err, options[0] + " takes"));
  }
  CHECK_FALSE(std::filesystem::exists(folder.path));
}
