// How functions and lines are named and found.

#include "tests/causal/fixture.hpp"
#include "tools/monitor-trace/causal/named_locations.hpp"

using namespace lifeline;
using namespace lifeline::test;

namespace {

std::string heavy_line() {
  const std::string text = read_file(source("tests/programs/causal/rounds.c"));
  return "rounds.c:" + std::to_string(count_of(text.substr(0, text.find("heavy line")), "\n") + 1);
}

// Without their folders.
Names eligible(const analysis::CausalProcess& process) {
  Names names;
  for (const auto& [location, time] : process.locations) {
    if (time.eligible_ns != 0) names.insert(location.name.substr(location.name.rfind('/') + 1));
  }
  return names;
}

}  // namespace

TEST_CASE("a function may be named as one would say it") {
  const auto finds = [](const char* typed, const char* symbol) {
    return causal::NamedLocations(typed, "").has_function(causal::plain_function_name(symbol));
  };
  CHECK(finds("solve", "solve.constprop.0"));
  CHECK(finds(" Solve ", "app::Grid::solve(int, std::pair<int, int>) const [clone .cold]"));
  CHECK(finds("Grid::solve(int)", "app::Grid::solve(int)"));
  CHECK(finds("solve", "void app::solve<double>(double)"));
  CHECK(finds("_Z5solvei", "solve(int)"));
  CHECK(finds("Grid::operator()", "Grid::operator()(int)"));
  CHECK(finds("solve", "solve._omp_fn.0"));
  CHECK(finds("solve", "__grid_MOD_solve"));
  CHECK(finds("solve", "solve_"));
  CHECK(finds("solve", "app::solve::h1eab6cb397fdfa44"));
  CHECK_FALSE(finds("solve", "resolve"));
  CHECK_FALSE(finds("solve", "pre_solve"));
  CHECK_FALSE(finds("solve._omp_fn.1", "solve._omp_fn.0"));
}

TEST_CASE("a line may be named with any part of its path") {
  const causal::NamedLocations named("", "./b/x.c:12\n/home/me/src/y.c:3");
  CHECK(named.has_line("/a/b/x.c:12"));
  CHECK(named.has_line("../src/y.c:3"));
  CHECK_FALSE(named.has_line("/a/bb/x.c:12"));
  CHECK_FALSE(named.has_line("/a/b/x.c:120"));
}

TEST_CASE("samples find lines, functions and inlined functions in DWARF 4 and 5") {
  for (const char* name : {"causal/rounds", "causal/rounds-dwarf4"}) {
    const CausalFolder folder;
    CHECK(folder.add({}, {program(name), "4", "60"}) == "no child\n");
    const Names found = eligible(folder.process());
    for (const std::string& wanted : Names{"heavy", "light", heavy_line()}) {
      INFO(name << ": " << wanted);
      CHECK(found.contains(wanted));
    }
    CHECK_FALSE(contains(folder.notes(), "debug information"));
  }
}

TEST_CASE("only named locations are tried, and a name that no sample has is reported") {
  const CausalFolder folder;
  folder.add_undisturbed(
      {"--function", "light, , absent", "--line", " ./" + heavy_line(), "--speedups", "50 %"},
      {program("causal/rounds"), "400"});
  CHECK(eligible(folder.process()) == Names{"light", heavy_line()});
  CHECK(folder.predicted("location") == Names{"light", heavy_line()});
  CHECK(count_of(folder.notes(), "No sample fell in") == 1);
  CHECK(contains(folder.notes(), "No sample fell in absent"));
}

TEST_CASE("code that is loaded late has experiments") {
  const CausalFolder folder;
  folder.add_undisturbed({"--function", "crunch", "--speedups", "50"},
                         {program("causal/plugin_host"), program("causal/causal_plugin.so")});
  CHECK(folder.predicted("location") == Names{"void plugin::crunch<long>"});
}

TEST_CASE("without debug information functions are tried, and the report says so") {
  const CausalFolder folder;
  folder.add({}, {program("causal/rounds-no-debug"), "4", "60"});
  CHECK(eligible(folder.process()).contains("heavy"));
  CHECK(contains(folder.notes(), "rounds-no-debug has no debug information"));
}

TEST_CASE("a damaged code map is made again") {
  const CausalFolder folder;
  folder.add({}, {program("causal/rounds"), "1", "60"});
  for (const std::string& map : files_under(folder.path + "/code-maps")) {
    const std::string bytes = read_file(map);
    write_file(map, bytes.substr(0, 24) + std::string(bytes.size() - 24, '\xff'));
  }
  folder.add({}, {program("causal/rounds"), "4", "60"});
  CHECK(eligible(folder.process()).contains("heavy"));
}
