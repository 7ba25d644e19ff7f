// The core's MPI callbacks, as a classic client sees them.
#include <algorithm>

#include "tests/mpi/job.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/text.hpp"

using namespace lifeline::test;
using Logs = std::vector<std::string>;

namespace {

Arguments monitored(const Arguments& argv) {
  return Command{argv}
      .under({staged_bin("monitor-run"), "-i", program("mpi/libmpi-client.so"), "--"})
      .argv;
}

// Each process's log, sorted.
Logs logs_of(Command command, int exit_code = 0) {
  const TempFolder folder;
  command.folder = folder.path();
  const Result result = run(with_mpi_settings(command));
  INFO(result);
  CHECK(result.exit_code == exit_code);
  Logs logs;
  for (const std::string& file : files_under(folder.path())) logs.push_back(read_file(file));
  std::ranges::sort(logs);
  return logs;
}

// `argc` is what init_mpi must be given, or -1 for null pointers.
Logs whole_lives(int ranks, int argc) {
  Logs logs;
  for (int rank = 0; rank < ranks; ++rank) {
    const std::string place = ' ' + std::to_string(rank) + '/' + std::to_string(ranks) + '\n';
    logs.push_back(join({"pre_init 0 -1/-1\ninit " + std::to_string(argc), "fini 0", "post_fini 0",
                         "fini_process 1" + place},
                        place));
  }
  return logs;
}

// A stub has no world, so the client's own monitor_set_size_rank is the first setting.
Logs serial_life(int argc) {
  return {"pre_init 0 -1/-1\ninit " + std::to_string(argc) +
          " -1/-1\nfini 0 98/99\npost_fini 0 98/99\nfini_process 1 98/99\n"};
}

}  // namespace

TEST_CASE("the MPI callbacks come once, with the world's rank and size", "[core]") {
  const Mpi mpi = EACH_MPI();
  const std::string way = GENERATE("plain", "null", "thread", "pmpi");
  INFO(way << " on " << mpi.family);
  CHECK(logs_of(mpi.job(2, monitored({mpi.program("lifecycle"), way}))) ==
        whole_lives(2, way == "null" ? -1 : 2));
}

TEST_CASE("from Fortran, init_mpi gets main's arguments", "[core]") {
  const Mpi mpi = EACH_MPI();
  const std::string name = GENERATE("fortran_header", "fortran_module", "fortran_f08");
  INFO(name << " on " << mpi.family);
  const Command job = mpi.job(2, monitored({mpi.program(name), "a", "b"}));
  CHECK(logs_of(job) == whole_lives(2, 3));
}

TEST_CASE("MPI may start without a launcher", "[core]") {
  const Mpi mpi = EACH_MPI();
  CHECK(logs_of({monitored({mpi.program("lifecycle"), "plain"})}) == whole_lives(1, 2));
}

TEST_CASE("mpi4py gets the MPI callbacks", "[core]") {
  const auto [python, mpi] = python_with_mpi();
  CHECK(logs_of(mpi.job(2, monitored({python, "-c", "from mpi4py import MPI"}))) ==
        whole_lives(2, -1));
}

TEST_CASE("an MPI that a plugin brings with RTLD_LOCAL is found", "[core]") {
  const Mpi mpi = EACH_MPI();
  const Arguments argv{program("mpi/mpi-plugin-host"), "plain", mpi.program("plugin", ".so")};
  CHECK(logs_of(mpi.job(2, monitored(argv))) == whole_lives(2, 3));
}

TEST_CASE("MPI_Abort ends the process with fini_process, and keeps its status", "[core]") {
  const Mpi mpi = EACH_MPI();
  const Arguments argv = monitored({mpi.program("lifecycle"), "abort"});
  // MPICH's launcher gives status 1 if it reaps a lone rank before it sees its connection close.
  const Command job = mpi.family == "mpich" ? Command{argv} : mpi.job(1, argv);
  CHECK(logs_of(job, 7) == Logs{"pre_init 0 -1/-1\ninit 2 0/1\nfini_process 1 0/1\n"});
}

TEST_CASE("a serial stub library gets the callbacks, and has no rank", "[core]") {
  CHECK(logs_of({monitored({program("mpi/mpi-serial")})}) == serial_life(1));
  CHECK(logs_of({monitored({program("mpi/mpi-serial"), "fortran"})}) == serial_life(2));
}

TEST_CASE("the core does not make a program believe that it has MPI", "[core]") {
  CHECK(run_ok({monitored({program("mpi/mpi-optional")})}).out == "weak 0 0 0\ndlsym 0 0\n");
}

TEST_CASE("monitor-link gives the MPI callbacks", "[core]") {
  const Mpi mpi = EACH_MPI();
  const auto [compiler, file] = GENERATE(
      table<std::string, std::string>({{"mpicc.", "lifecycle.c"}, {"mpif90.", "bindings.F90"}}));
  INFO(file << " on " << mpi.family);
  const TempFolder folder;
  const std::string client = folder / "client.o";
  run_ok(
      Command{{"-c", "-I", staged("include"), source("tests/programs/mpi/client.c"), "-o", client}}
          .under(c_compiler()));
  if (file.ends_with("F90")) program_or_skip("gfortran");
  run_ok({{staged_bin("monitor-link"), "-i", client, program_or_skip(compiler + mpi.family),
           "-DUSE_F08", source("tests/programs/mpi/" + file), "-o", folder / "linked"}});
  CHECK(logs_of(mpi.job(2, {folder / "linked", "plain"})) == whole_lives(2, 2));
}

TEST_CASE("a fully static program with a serial stub links and gets the callbacks", "[core]") {
  const TempFolder folder;
  const std::string programs = source("tests/programs/mpi/");
  run_ok(Command{{"-static", "-I", staged("include"), programs + "client.c", programs + "serial.c",
                  programs + "serial_stub.c", "-o", folder / "linked"}}
             .under(c_compiler())
             .under({staged_bin("monitor-link")}));
  CHECK(logs_of({{folder / "linked"}}) == serial_life(1));
  CHECK(logs_of({{folder / "linked", "fortran"}}) == serial_life(2));
}
