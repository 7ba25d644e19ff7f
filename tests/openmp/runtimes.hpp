// The test programs on each OpenMP runtime.
#pragma once

#include <filesystem>

#include "tests/pthread/bounds.hpp"
#include "tests/support/paths.hpp"

namespace lifeline::test {

// Skips the test if `compiler` or its runtime is missing.
inline std::string compiled(const std::string& name, const std::string& compiler) {
  std::string path = built("tests/programs/openmp/" + name + "-" + compiler);
  if (!std::filesystem::exists(path)) skip(compiler + " with OpenMP is not installed");
  return path;
}

// The runtime that `compiler` links: "libgomp.so" or "libomp.so".
inline std::string runtime_of(const std::string& compiler, const std::string& name) {
  const Command list{{compiled("constructs", compiler)}, {{"LD_TRACE_LOADED_OBJECTS", "1"}}};
  for (const std::string& line : lines_of(run_ok(list).out)) {
    const size_t path = line.find('/');
    if (contains(line, name)) return line.substr(path, line.rfind(" (") - path);
  }
  skip(compiler + " does not link " + name);
}

// `setup` is a compiler, perhaps followed by " on libomp". Threads sleep when they wait, since
// there are more of them than cores.
inline Command openmp_command(const std::string& name, const std::string& setup) {
  Command command{
      {compiled(name, setup.substr(0, setup.find(' ')))},
      {{"OMP_WAIT_POLICY", "passive"}, {"OMP_CANCELLATION", "true"}, {"KMP_WARNINGS", "0"}}};
  if (setup.ends_with(" on libomp")) command.env["LD_PRELOAD"] = runtime_of("clang", "libomp.so");
  return command;
}

inline void check_all_finished(const Recording& trace) {
  for (const nlohmann::json& region : trace.report["regions"]) {
    INFO(region);
    CHECK(region["unfinished"] == 0);
  }
}

}  // namespace lifeline::test
