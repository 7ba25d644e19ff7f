#include "tools/monitor-trace/causal/services.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "callbacks/trace/format/code_map.hpp"
#include "tools/monitor-trace/causal/code_map.hpp"
#include "tools/monitor-trace/causal/plan.hpp"

namespace lifeline::causal {
namespace {

using Arguments = std::vector<std::string>;

// FILE BINARY BUILD-ID SIZE MODIFIED PIECE FUNCTIONS LINES. Other processes may want the same file
// at the same time, so it appears all at once.
void map_code(const Arguments& given) {
  const reader::Binary binary{given.at(1), given.at(2), std::stoull(given.at(3)),
                              std::stoull(given.at(4))};
  const std::string map =
      make_code_map(binary, std::stoull(given.at(5)), NamedLocations(given.at(6), given.at(7)));
  const std::filesystem::path path = given[0];
  const std::string draft = fmt::format("{}.{}", given[0], getpid());
  std::filesystem::create_directory(path.parent_path());
  if (std::ofstream(draft, std::ios::binary) << map << std::flush) {
    std::filesystem::rename(draft, path);
  }
  std::filesystem::remove(draft);
}

// FOLDER SPEEDUPS. Prints a location's id and a speedup, or nothing.
void plan(const Arguments& given) {
  if (const auto next = plan_whole_run(given.at(0), given.at(1))) {
    fmt::print("{} {}\n", format::location_id(next->location.kind, next->location.name),
               next->speedup_percent);
  }
}

}  // namespace

// Standard error belongs to the program. A run goes on without a map or a plan, and its report
// says what is missing.
std::optional<int> serve(int argc, char** argv) try {
  const std::string_view command = argc > 1 ? argv[1] : "";
  if (command != format::code_map_command && command != plan_command) return std::nullopt;
  (command == plan_command ? plan : map_code)({argv + 2, argv + argc});
  return 0;
} catch (const std::exception&) {
  return 1;
}

}  // namespace lifeline::causal
