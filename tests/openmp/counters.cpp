#include "tests/openmp/runtimes.hpp"
#include "tests/recorder/papi.hpp"

using namespace lifeline::test;

TEST_CASE("PAPI counts each share on its own thread, however many and small the threads are") {
  const int threads = GENERATE(1, 2, 64);
  const bool small_stacks = GENERATE(false, true);
  CAPTURE(threads, small_stacks);
  Command command = openmp_command("pages", "gcc");
  command.env["OMP_NUM_THREADS"] = std::to_string(threads);
  if (small_stacks) command.env["OMP_STACKSIZE"] = "16K";
  const long bare_stack = std::stol(run_ok(command).out);

  command.env.merge(papi_environment());
  const Recording trace(command, {"--counters", papi_faults});
  INFO(trace.result);
  REQUIRE(trace.result.ok());
  CHECK(std::stol(trace.result.out) >= bare_stack - 1024);

  const nlohmann::json& recorded = trace.report["processes"][0]["threads"];
  CHECK(recorded.size() == static_cast<size_t>(threads));
  for (const nlohmann::json& thread : recorded) {
    const int faults = region_named(thread, "omp share at pages.c:25")["counters"][papi_faults];
    CHECK(faults >= 200);
    CHECK(faults <= 210);
  }
}
