// The analysis, on traces whose truth is known.

#include <cmath>
#include <random>

#include "tests/causal/fixture.hpp"
#include "tests/support/synthetic/writer.hpp"
#include "tools/monitor-trace/analysis/estimate.hpp"

using namespace lifeline;
using namespace lifeline::test;

namespace {

constexpr auto function = format::LocationKind::function;

class MadeUpRun {
 public:
  MadeUpRun(const CausalFolder& folder, const std::string& key, const std::string& build = "01")
      : process_({.folder = folder.path, .key = key}),
        label_(process_.region("job\tone", format::RegionKind::label)) {
    add(format::ModuleLoad{0x1000, 0x2000, 0, build, "/nowhere/program"});
    add(format::CausalBegin{});
    process_.thread(0);
  }

  // Ten visits take `base_ns` at 0% and `sped_ns` at 20%; requests are open for half of that.
  void series(const char* name, uint64_t base_ns, uint64_t sped_ns) {
    ++series_;
    for (const uint64_t speedup : {0, 20, 0}) {
      const uint64_t ns = speedup == 0 ? base_ns : sped_ns;
      const uint64_t visits[] = {label_, 0, 10, 0, label_, 1, 10, ns / 2};
      add(format::Experiment{series_, function, name, speedup, ns, 0, 100, {visits, 8}});
    }
  }

  void totals(const char* name, uint64_t sampled_ns, uint64_t all_visits) {
    const uint64_t visits[] = {label_, 0, all_visits, 0};
    add(format::LocationTime{function, name, sampled_ns, sampled_ns});
    add(format::CausalEnd{1, 1, sampled_ns, 0, {visits, 4}});
  }

  void whole(uint64_t speedup, uint64_t ns) {
    add(format::Experiment{0, function, "hot", speedup, ns});
  }

 private:
  template <class Record>
  void add(const Record& record) {
    process_.definitions().add(process_.definitions().now(), record);
  }

  SyntheticProcess process_;
  uint64_t label_, series_ = 0;
};

nlohmann::json row(const CausalFolder& folder, const char* location, const char* kind) {
  const nlohmann::json report = report_of(folder.path);
  for (const auto& each : report.at("causal")) {
    if (each.at("location") == location && each.at("point_kind") == kind &&
        each.at("speedup_percent") == 20) {
      return each;
    }
  }
  throw std::runtime_error("no such prediction in " + report.dump());
}

bool near(const nlohmann::json& value, double expected) {
  return std::abs(value.get<double>() - expected) < 0.01;
}

}  // namespace

TEST_CASE("runs add up, each against its own baseline, unless the program was rebuilt") {
  const CausalFolder folder;
  MadeUpRun(folder, "1", "02").series("hot", 1000, 100);
  MadeUpRun(folder, "2").series("hot", 1000, 900);
  CHECK(row(folder, "hot", "throughput").at("has_interval") == false);
  CHECK(contains(folder.notes(), "too few data"));
  {
    MadeUpRun slower(folder, "3");
    for (int i = 0; i < 2; ++i) slower.series("cold", 5000, 5000);
    slower.series("hot", 5000, 4500);
  }
  for (const char* kind : {"throughput", "latency"}) {
    const nlohmann::json hot = row(folder, "hot", kind);
    CHECK(hot.at("experiments") == 2);
    for (const char* key : {"predicted_percent", "low_percent", "high_percent"}) {
      CHECK(near(hot.at(key), 10));
    }
    CHECK(near(row(folder, "cold", kind).at("predicted_percent"), 0));
  }
  CHECK(report_of(folder.path).at("causal").at(0).at("location") == "hot");
  CHECK(contains(folder.notes(), "leave out 1 run of another program or build"));
  CHECK(
      contains(run_ok({{staged_bin("monitor-trace"), "report", folder.path}}).out, "Optimise hot"));
}

TEST_CASE("code that runs in a quarter of the visits gains a quarter as much") {
  const CausalFolder folder;
  {
    MadeUpRun run(folder, "1");
    run.series("hot", 1000, 800);
    run.totals("hot", 600, 240);
  }
  CHECK(near(row(folder, "hot", "throughput").at("predicted_percent"), 5));
}

TEST_CASE("a latency spike is left out, and counted") {
  const CausalFolder folder;
  {
    MadeUpRun run(folder, "1");
    for (int i = 0; i < 6; ++i) run.series("hot", 1000, i == 2 ? 50'000 : 900);
  }
  CHECK(near(row(folder, "hot", "latency").at("predicted_percent"), 10));
  CHECK(contains(folder.notes(), "leave out 1 latency spike"));
}

TEST_CASE("whole runs are compared with each other") {
  const CausalFolder folder;
  MadeUpRun(folder, "1").whole(0, 990);
  MadeUpRun(folder, "2").whole(0, 1010);
  MadeUpRun(folder, "3").whole(20, 850);
  const nlohmann::json hot = row(folder, "hot", "whole_run");
  CHECK(near(hot.at("predicted_percent"), 15));
  CHECK(near(hot.at("high_percent"), 15 + 12.706 * std::sqrt(2 * (1 + 0.85 * 0.85 / 2))));
}

TEST_CASE("95% of the intervals hold the truth") {
  std::mt19937 random(7);
  std::normal_distribution<double> noise(0, 0.05);
  for (const int size : {3, 8, 40}) {
    int held = 0;
    for (int trial = 0; trial < 2000; ++trial) {
      analysis::RatioOfSums ratio;
      for (int i = 0; i < size; ++i) ratio.add(0.2 + noise(random), 1);
      held += ratio.percent().low < 20 && ratio.percent().high > 20;
    }
    CHECK(std::abs(held - 1900) < 40);
  }
}

TEST_CASE("the Coz export has a line for each experiment and point") {
  const CausalFolder folder;
  MadeUpRun(folder, "1").series("hot", 1000, 900);
  const std::string coz = folder.coz();
  CHECK(coz.starts_with("startup\ttime="));
  CHECK(contains(coz,
                 "\nexperiment\tselected=hot\tspeedup=0.20\tduration=900\tselected-samples=0\n"
                 "throughput-point\tname=job"));
  CHECK(count_of(coz, "one\tdelta=10\n") == 3);
  CHECK(count_of(coz, "one\tarrivals=10000\tdepartures=10000\tdifference=500\n") == 3);
  CHECK_FALSE(contains(coz, "job\t"));
}
