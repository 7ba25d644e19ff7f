// Runs the programs of tests/programs/mpi under each MPI.
#pragma once

#include <string>

#include "tests/support/command.hpp"

namespace lifeline::test {

// One of "openmpi" and "mpich", as in Debian's names for their commands.
struct Mpi {
  std::string family;

  // These skip the test if this MPI, or the program's compiler, is not installed.
  [[nodiscard]] Mpi installed() const;
  [[nodiscard]] std::string program(const std::string& name, const std::string& suffix = "") const;
  [[nodiscard]] Command job(int ranks, const Arguments& argv) const;
};

// Lets Open MPI run as root and on more ranks than cores, over shared memory alone.
Command with_mpi_settings(Command command);

// A Python that has mpi4py, and the MPI that it was built for; or a skip.
struct PythonMpi {
  std::string python;
  Mpi mpi;
};
PythonMpi python_with_mpi();

}  // namespace lifeline::test

#define EACH_MPI() lifeline::test::Mpi{GENERATE("openmpi", "mpich")}.installed()
