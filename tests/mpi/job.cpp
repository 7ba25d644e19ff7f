#include "tests/mpi/job.hpp"

#include <filesystem>

#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/text.hpp"

namespace lifeline::test {

Mpi Mpi::installed() const {
  program_or_skip("mpiexec." + family);
  (void)program("lifecycle");
  return *this;
}

std::string Mpi::program(const std::string& name, const std::string& suffix) const {
  std::string path = test::program("mpi/" + name + '-' + family + suffix);
  if (!std::filesystem::exists(path)) skip(name + " was not built for " + family);
  return path;
}

Command Mpi::job(int ranks, const Arguments& argv) const {
  return with_mpi_settings(
      Command{argv}.under({program_or_skip("mpiexec." + family), "-n", std::to_string(ranks)}));
}

Command with_mpi_settings(Command command) {
  command.env.insert({{"OMPI_ALLOW_RUN_AS_ROOT", "1"},
                      {"OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"},
                      {"OMPI_MCA_rmaps_base_oversubscribe", "1"},
                      {"OMPI_MCA_hwloc_base_binding_policy", "none"},
                      {"OMPI_MCA_pml", "ob1"},
                      {"OMPI_MCA_btl", "self,vader"},
                      {"UCX_TLS", "self,sm"}});
  return command;
}

PythonMpi python_with_mpi() {
  const std::string ask =
      "import mpi4py; mpi4py.rc.initialize = False; from mpi4py import MPI; "
      "print(MPI.get_vendor())";
  for (const std::string& python : {std::string("/usr/bin/python3"), find_program("python3")}) {
    if (!std::filesystem::exists(python)) continue;
    if (const Result result = run({{python, "-c", ask}}); result.ok()) {
      return {python, {contains(result.out, "Open MPI") ? "openmpi" : "mpich"}};
    }
  }
  skip("no Python has mpi4py");
}

}  // namespace lifeline::test
