// The same calls reach the tracer once, through every binding and past other tools.
#include "tests/mpi/traced_job.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/text.hpp"

using namespace lifeline::test;
using Lines = std::vector<std::string>;

TEST_CASE("each Fortran binding is traced") {
  const Mpi mpi = EACH_MPI();
  const std::string name = GENERATE("fortran_header", "fortran_module", "fortran_f08");
  INFO(name << " on " << mpi.family);
  const TracedJob job(mpi, 2, name);
  CHECK(job.facts() == Lines{"0 MPI_Allreduce mpi_collective -1 8 8", "0 MPI_Send mpi_send 1 7 12",
                             "1 MPI_Allreduce mpi_collective -1 8 8",
                             "1 MPI_Wait mpi_receive 0 7 12"});
  job.check_report_matches_all();
  CHECK(job.region(name == "fortran_module" ? "MPI_Init_thread" : "MPI_Init")["count"] == 2);
  CHECK(job.region("MPI_Finalize")["count"] == 2);
}

TEST_CASE("mpi4py is traced") {
  const auto [python, mpi] = python_with_mpi();
  const std::string script =
      "from mpi4py import MPI; world = MPI.COMM_WORLD\n"
      "if world.rank == 0: world.Send(bytes(24), 1, 5); world.send('pickled', 1)\n"
      "else: world.Recv(bytearray(99)); assert world.recv() == 'pickled'\n";
  const TracedJob job(mpi.job(2, recorded({python, "-c", script})));
  CHECK(count_of(join(job.facts(), "\n"), "1 MPI_Recv mpi_receive 0 5 24") == 1);
  CHECK(job.report["messages"]["matched"] == 2);
  job.check_report_matches_all();
}

TEST_CASE("a tool on the profiling interface still works, and nothing is counted twice") {
  const TracedJob job(EACH_MPI(), 2, GENERATE("profiler_inside", "profiler_linked"));
  CHECK(contains(job.result.out, "the profiler saw 1 sends"));
  CHECK(job.region("MPI_Send")["count"] == 1);
  job.check_facts();
}

TEST_CASE("the calls of a serial stub library are timed") {
  const Recording trace({{program("mpi/mpi-serial")}});
  CHECK(trace.result.ok());
  CHECK(trace.region("MPI_Barrier")["count"] == 1);
  CHECK(contains(trace.report["notes"].dump(), "neither Open MPI nor MPICH"));
}

TEST_CASE("the tracer does not make a program believe that it has MPI") {
  const Recording trace({{program("mpi/mpi-optional")}});
  CHECK(trace.result.out == "weak 0 0 0\ndlsym 0 0\n");
}

TEST_CASE("MPI can be left out of a recording") {
  const Mpi mpi = EACH_MPI();
  const TracedJob job(mpi.job(2, recorded({mpi.program("sends")}, {"--sources", "regions"})));
  CHECK(job.report["regions"].empty());
}
