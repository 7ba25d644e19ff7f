// Both runtimes give the same regions, with known counts and times.
#include "tests/openmp/runtimes.hpp"

using namespace lifeline::test;

namespace {

std::string each_setup() { return GENERATE("gcc", "clang", "gcc on libomp"); }

void check_counts(const Recording& trace, const std::map<std::string, int>& counts) {
  INFO(trace.result);
  REQUIRE(trace.result.ok());
  for (const auto& [name, count] : counts) {
    INFO(name);
    CHECK(sum_of(trace.report, name, "count") == count);
  }
  check_all_finished(trace);
}

const nlohmann::json& worker_of(const Recording& trace) {
  INFO(trace.result);
  REQUIRE(trace.result.ok());
  return trace.report["processes"][0]["threads"].at(1);
}

}  // namespace

TEST_CASE("each construct is counted once") {
  const std::string setup = each_setup();
  INFO(setup);
  const Recording trace(openmp_command("constructs", setup), {"--locks", "all"});
  constexpr int rounds = 5;
  check_counts(trace, {{"omp parallel", rounds * 7},
                       {"omp share", rounds * 21},
                       {"omp end barrier", rounds * 21},
                       {"omp loop", rounds * 13},
                       {"omp barrier", rounds * 12},
                       {"omp ordered wait", rounds * 8},
                       {"omp critical", rounds * 8},
                       {"omp lock", rounds * 12},
                       {"omp unlock", rounds * 12},
                       {"omp task", rounds * 20},
                       {"omp taskwait", rounds},
                       {"omp taskloop", rounds * 6},
                       {"omp taskgroup wait", rounds}});
  // libomp waits with pthread calls.
  for (const nlohmann::json& region : trace.report["regions"]) {
    CHECK(region["name"].get<std::string>().starts_with("omp "));
  }
}

TEST_CASE("regions are named by their place in the source") {
  const std::string setup = GENERATE("gcc", "clang");
  INFO(setup);
  check_counts(Recording(openmp_command("constructs", setup)),
               {{"omp parallel at constructs.c:14", 5},
                {"omp share at constructs.c:14", 20},
                {"omp end barrier at constructs.c:14", 20},
                {"omp task at constructs.c:53", 100},
                {"omp taskloop at constructs.c:57", 30},
                {"omp parallel at constructs.c:66", 10}});
}

TEST_CASE("Fortran's constructs are counted once") {
  const std::string setup = GENERATE("gfortran", "gfortran on libomp");
  INFO(setup);
  check_counts(Recording(openmp_command("constructs", setup), {"--locks", "all"}),
               {{"omp parallel", 5},
                {"omp share", 15},
                {"omp loop", 15},
                {"omp barrier", 15},
                {"omp critical", 30},
                {"omp lock", 15},
                {"omp task", 15}});
}

TEST_CASE("waits have the times that the program measured") {
  const std::string setup = each_setup();
  INFO(setup);
  const Recording trace(openmp_command("waits", setup));
  CHECK(check_bounds(trace.result.out, worker_of(trace)).size() == 4);
}

TEST_CASE("a worker's end barrier ends with the region, and then it is idle") {
  const std::string setup = each_setup();
  INFO(setup);
  Command command = openmp_command("waits", setup);
  command.argv.emplace_back("end");
  // Samples of a worker that spins are written before the barrier's end is.
  const bool sampled = GENERATE(false, true);
  if (sampled) command.env["OMP_WAIT_POLICY"] = "active";
  const Recording trace(command, sampled ? Arguments{"--sample"} : Arguments{});
  CHECK(check_bounds(trace.result.out, worker_of(trace)).size() == 1);
  CHECK(sum_of(worker_of(trace), "omp idle", "total_ns") >= 99'000'000);
}

TEST_CASE("cancelled constructs, untied tasks and teams run as bare and leave no region open") {
  const std::string setup = GENERATE("gcc", "clang");
  INFO(setup);
  const Command command = openmp_command("rare_constructs", setup);
  const Recording trace(command);
  check_counts(trace, {{"omp sections", 3}, {"omp taskwait", 232}});
  CHECK(sum_of(trace.report, "omp taskloop", "count") >= 1000);
  for (const nlohmann::json& region : trace.report["regions"]) {
    INFO(region);
    if (contains(region["name"].get<std::string>(), " at ")) {
      CHECK(region["file"].get<std::string>().ends_with("rare_constructs.c"));
    }
  }
  CHECK(trace.result.out == run_ok(command).out);
}

TEST_CASE("libgomp's tasks get their data as bare") {
  const Command command = openmp_command("task_data", "gcc");
  const Recording trace(command);
  check_counts(trace, {{"omp task", 3 * 20 + 2 + 1 + 3}, {"omp taskloop", 3 * (4 + 5) + 4}});
  CHECK(trace.result.out == run_ok(command).out);
}

TEST_CASE("regions from before GCC 4.9 are recorded") {
  const std::string setup = GENERATE("gcc", "gcc on libomp");
  INFO(setup);
  check_counts(Recording(openmp_command("old_abi", setup)),
               {{"omp parallel", 1}, {"omp share", 3}, {"omp end barrier", 3}});
}

TEST_CASE("nothing is recorded without the OpenMP source") {
  const Recording trace(openmp_command("constructs", each_setup()), {"--sources", "regions"});
  CHECK(trace.result.ok());
  CHECK(trace.report["regions"].empty());
}
