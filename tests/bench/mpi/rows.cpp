#include <filesystem>

#include "tests/bench/harness/peers.hpp"
#include "tests/mpi/applications.hpp"

using namespace lifeline::bench;

namespace {

constexpr double traced_round_trips = 100'000;

const Arguments record{staged_bin("monitor-trace"), "record", "--"};

// `tool` and `program` on two ranks. Skipped if either is missing.
Command job(const std::string& family, const Arguments& tool, const std::string& program) {
  if (!std::filesystem::exists(program) || (!tool.empty() && tool[0].empty())) return {{""}};
  Command command = Command{{program}}.under(tool).under({peer("mpiexec." + family), "-n", "2"});
  command.env = {{"OMPI_ALLOW_RUN_AS_ROOT", "1"},
                 {"OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"},
                 {"OMPI_MCA_hwloc_base_use_hwthreads_as_cpus", "1"},
                 {"OMPI_MCA_pml", "ob1"},
                 {"HYDRA_BINDING", "hwthread"}};
  return command;
}

double own_seconds(const Result& result, const std::string&) {
  const std::string label = "seconds ";
  return std::stod(result.out.substr(result.out.find(label) + label.size()));
}

// Milliseconds for a million round trips are nanoseconds for one.
void round_trip(const std::string& family) {
  const std::string program = built("tests/bench/mpi/round_trip-" + family);
  std::vector<Variant> variants{
      {"ours adds", job(family, record, program), own_seconds},
      {"eztrace adds", job(family, {peer("eztrace"), "-t", family}, program), own_seconds}};
  // An install of Extrae serves one MPI.
  const bool with_extrae = family == "openmpi";
  if (with_extrae) {
    // Unless it starts in MPI_Init, it does not pass MPI_Finalize on.
    const Arguments tool = extrae("mpitrace", {"EXTRAE_SKIP_AUTO_LIBRARY_INITIALIZE=1"});
    variants.push_back({"Extrae adds", job(family, tool, program),
                        having_recorded(traced_round_trips, own_seconds)});
  }
  const Medians medians = measure(variants, 11);
  medians.ratio_at_most("ours adds", "eztrace adds", 0.3);
  if (with_extrae) medians.ratio("ours adds", "Extrae adds");
}

}  // namespace

LIFELINE_BENCH("mpi/round-trip-openmpi") { round_trip("openmpi"); }

LIFELINE_BENCH("mpi/round-trip-mpich") { round_trip("mpich"); }

LIFELINE_BENCH("mpi/lammps") {
  Command bare = job("openmpi", {}, peer("lmp"));
  Command ours = job("openmpi", record, peer("lmp"));
  bare.input = ours.input = lammps_input(1500);
  measure({{"bare", bare}, {"ours", ours}}, 7).ratio_at_most("ours", "bare", 1.02);
}

LIFELINE_BENCH("mpi/hpcc") {
  const auto hpcc = [](const Arguments& tool) {
    const Command command = job("openmpi", tool, peer("hpcc"));
    return command.argv[0].empty() ? command : with_hpcc_files(command, 1000);
  };
  measure({{"bare", hpcc({})}, {"ours", hpcc(record)}}, 5).ratio_at_most("ours", "bare", 1.02);
}
