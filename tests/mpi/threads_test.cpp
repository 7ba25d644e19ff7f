// Threads come and go while main polls without a pause.
#include <sstream>

#include "tests/mpi/traced_job.hpp"
#include "tests/support/catch.hpp"

using namespace lifeline::test;

namespace {

// Returns how many threads the report has.
size_t check_counts(const TracedJob& job) {
  long probes = 0;
  long regions = 0;
  std::istringstream(job.result.out) >> probes >> regions;
  CHECK(regions == 10'000);
  CHECK(job.region("task")["count"] == regions);
  CHECK(job.region("MPI_Iprobe")["count"] == probes);
  CHECK(job.report["lost"] == 0);
  return job.report["processes"][0]["threads"].size();
}

}  // namespace

TEST_CASE("10,000 threads are created while main calls MPI_Iprobe", "[probe]") {
  const TracedJob job(EACH_MPI(), 1, "probe_threads");
  CHECK(check_counts(job) >= 10'002);
}

TEST_CASE("oneTBB resizes its arenas while main calls MPI_Iprobe", "[probe]") {
  check_counts(TracedJob(Mpi{"openmpi"}, 1, "probe_arenas"));
}
