#include <cmath>
#include <filesystem>

#include "tests/bench/harness/peers.hpp"

using namespace lifeline::bench;

namespace {

constexpr double region_count = 200'000;

// `module` is EZTrace's for the compiler's runtime.
void time_regions(const std::string& compiler, const std::string& module,
                  const Arguments& arguments = {}) {
  Command bare{{built("tests/bench/openmp/regions-" + compiler)}};
  if (!std::filesystem::exists(bare.argv[0]))
    return figure(compiler + " with OpenMP", std::nan(""));
  bare.argv.insert(bare.argv.end(), arguments.begin(), arguments.end());
  std::vector<Variant> variants{{"bare", bare},
                                {"ours", bare.under({staged_bin("monitor-trace"), "record", "--"})},
                                {"eztrace", bare.under({peer("eztrace"), "-t", module})},
                                {"uftrace", bare.under({peer("uftrace"), "record", "--force"})}};
  // With LLVM's runtime, Extrae 5.1 does not get through this program.
  const bool with_extrae = compiler == "gcc";
  if (with_extrae) {
    variants.push_back({"Extrae", bare.under(extrae("omptrace", {"OMP_NUM_THREADS=2"})),
                        having_recorded(region_count)});
  }
  const Medians medians = measure(variants, 7);
  medians.ratio_at_most("ours", "bare", 1.3);
  medians.ratio("eztrace", "bare");
  medians.ratio("uftrace", "bare");
  if (with_extrae) medians.ratio("Extrae", "bare");
}

}  // namespace

LIFELINE_BENCH("openmp/libgomp") { time_regions("gcc", "openmp"); }
LIFELINE_BENCH("openmp/libgomp-alternating") { time_regions("gcc", "openmp", {"alternating"}); }
LIFELINE_BENCH("openmp/libomp") { time_regions("clang", "ompt"); }
