// Real applications give the same results traced, and every message has both ends.
#include "tests/mpi/applications.hpp"

#include "tests/mpi/traced_job.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/text.hpp"

using namespace lifeline::test;

namespace {

// The MPI that an installed program is linked with.
Mpi mpi_of(const std::string& path) {
  return {contains(run_ok({{"ldd", path}}).out, "libmpich") ? "mpich" : "openmpi"};
}

std::string thermodynamics(const std::string& output) {
  const size_t table = output.find("Step ");
  return output.substr(table, output.find("Loop time") - table);
}

std::string residuals(const std::string& output) {
  std::string found;
  for (const std::string& line : lines_of(output)) {
    for (const char* key : {"Success=", "HPL_RnormI=", "PTRANS_residual=", "_Errors=", "maxErr="}) {
      if (contains(line, key)) found += line + '\n';
    }
  }
  return found;
}

}  // namespace

TEST_CASE("lammps runs alike traced", "[applications]") {
  const std::string lammps = program_or_skip("lmp");
  Command bare = mpi_of(lammps).job(2, {lammps});
  Command traced = mpi_of(lammps).job(2, recorded({lammps}));
  bare.input = traced.input = lammps_input(30);
  const TracedJob job(traced);
  CHECK(thermodynamics(job.result.out) == thermodynamics(run_ok(bare).out));
  job.check_pairs();
  job.check_report_matches_all();
}

// Its ranks spin on each other so often that it takes minutes on a busy machine: name it to run it.
TEST_CASE("hpcc runs alike traced", "[.][hpcc]") {
  const std::string hpcc = program_or_skip("hpcc");
  const TracedJob job(with_hpcc_files(mpi_of(hpcc).job(2, recorded({hpcc})), 300));
  CHECK(contains(job.result.out, "Success=1"));
  CHECK(residuals(job.result.out) ==
        residuals(run_ok(with_hpcc_files(mpi_of(hpcc).job(2, {hpcc}), 300)).out));
  job.check_report_matches_all();
}
