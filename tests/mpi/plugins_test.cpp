// Plugins that each bring an MPI library, in scopes of their own.
#include "tests/mpi/traced_job.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/text.hpp"
#include "tests/support/trace.hpp"

using namespace lifeline::test;

namespace {

std::string plugin(const std::string& library) {
  return library == "stub" ? program("mpi/mpi-serial-plugin.so")
                           : Mpi{library}.program("polls-plugin", ".so");
}

Command host(const std::string& order, const std::string& first, const std::string& second) {
  return with_mpi_settings({{program("mpi/mpi-plugins"), order, plugin(first), plugin(second)}});
}

}  // namespace

TEST_CASE("each plugin's calls go to its own MPI library, and the first one's are recorded") {
  const auto [first, second] = GENERATE(table<std::string, std::string>(
      {{"stub", "openmpi"}, {"mpich", "stub"}, {"mpich", "openmpi"}}));
  CAPTURE(first, second);
  const Command command = host("together", first, second);
  CHECK(count_of(run_ok(command.under({staged_bin("monitor-run")})).out, "returned 0;") == 2);
  const Recording recording(command);
  INFO(recording.result);
  CHECK(count_of(recording.result.out, "returned 0;") == 2);
  CHECK(recording.region("MPI_Finalize")["count"] == 1);
}

TEST_CASE("calls do not go to an MPI library that has been unloaded") {
  const auto [first, second] =
      GENERATE(table<std::string, std::string>({{"stub", "openmpi"}, {"mpich", "stub"}}));
  CAPTURE(first, second);
  const Recording recording(host("in-turn", first, second));
  INFO(recording.result);
  CHECK(count_of(recording.result.out, "returned 0;") == 2);
}

TEST_CASE("the tracer does not make a plugin believe that it has MPI") {
  const Recording recording(
      {{program("mpi/mpi-plugins"), "in-turn", program("mpi/mpi-optional-plugin.so")}});
  CHECK(recording.result.out == "weak 0 0 0\ndlsym 0 0\nreturned 0;");
}
