// One job over two network namespaces, with different host names and clocks.
#include <set>

#include "tests/mpi/traced_job.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

using namespace lifeline::test;

namespace {

Command on_two_hosts(const Mpi& mpi, const Arguments& argv) {
  program_or_skip("mpiexec." + mpi.family);
  const std::string script = source("tests/mpi/two-hosts");
  if (!run({{script, "--possible"}}).ok()) skip("namespaces cannot be made here");
  return with_mpi_settings(Command{argv}.under({script, mpi.family}));
}

void check_one_run(const TracedJob& job) {
  std::set<std::pair<int, std::string>> places;
  for (const auto& process : job.report["processes"]) {
    places.emplace(process["rank"], process["host"]);
  }
  CHECK(places == decltype(places){{0, "north"}, {1, "south"}});
  job.check_facts();
  job.check_report_matches_all();
  CHECK(job.report["late_senders"]["wait_ns"] < job.result.seconds * 2e9);
}

}  // namespace

TEST_CASE("two hosts write one run into a shared folder", "[hosts]") {
  const Mpi mpi = EACH_MPI();
  INFO(mpi.family);
  check_one_run(TracedJob(on_two_hosts(mpi, recorded({mpi.program("sends")}))));
}

TEST_CASE("the folders of two hosts, copied together, are one run", "[hosts]") {
  const Mpi mpi = EACH_MPI();
  INFO(mpi.family);
  const Command job =
      on_two_hosts(mpi, {"sh", "-c", R"sh(exec "$0" record -o "local-$(hostname)" -- "$1")sh",
                         staged_bin("monitor-trace"), mpi.program("sends")});
  check_one_run(TracedJob(job.under(
      {"sh", "-c", R"("$@" && mkdir trace && cp -r local-north/. local-south/. trace)", "sh"})));
}
