// How the tracer and a runtime meet: through dlopen, as Python's extensions bring one, or by
// linking.
#include "tests/openmp/runtimes.hpp"
#include "tests/pthread/linked.hpp"

using namespace lifeline::test;

namespace {

// Gives libgomp another name, as packaging tools do with the copy that they put in a wheel.
void copy_renamed(const std::string& from, const std::string& to) {
  const std::string name = "libgomp.so.1";
  std::string bytes = read_file(from);
  for (size_t at = 0; (at = bytes.find(name, at)) != std::string::npos;) bytes[at + 6] = 'q';
  write_file(to, bytes);
}

void check_extensions(const Command& host, int extensions) {
  const std::string bare = run_ok(host).out;
  const Recording trace(host);
  INFO(trace.result);
  CHECK(trace.result.out == bare);
  CHECK(count_of(bare, "6 6") == static_cast<size_t>(extensions));
  CHECK(sum_of(trace.report, "omp share", "count") == 8 * extensions);
  CHECK(sum_of(trace.report, "omp critical", "count") == 8 * extensions);
}

}  // namespace

TEST_CASE("a library opened with RTLD_LOCAL is traced, from its constructor on") {
  const std::string library = compiled("extension", GENERATE("gcc", "clang"));
  check_extensions({{program("openmp/host"), GENERATE("now", "lazy"), library}}, 1);
}

TEST_CASE("each library keeps its own copy of libgomp") {
  const std::string library = compiled("extension", "gcc");
  const TempFolder wheel;
  copy_renamed(runtime_of("gcc", "libgomp.so"), wheel / "libgomq.so.1");
  copy_renamed(library, wheel / "extension.so");
  const std::string mode = GENERATE("now", "lazy", "global");
  INFO(mode);
  check_extensions({{program("openmp/host"), mode, library, wheel / "extension.so"},
                    {{"LD_LIBRARY_PATH", wheel / ""}}},
                   2);
}

TEST_CASE("libomp and libgomp are traced in one process") {
  check_extensions({{program("openmp/host"), GENERATE("now", "lazy"),
                     compiled("extension", "clang"), compiled("extension", "gcc")}},
                   2);
}

TEST_CASE("the program's own OMPT tool still runs, and the report says why OpenMP is missing") {
  Command command = openmp_command("constructs", "clang");
  command.env[GENERATE("OMP_TOOL_LIBRARIES", "LD_PRELOAD")] = program("openmp/own_tool.so");
  const Recording trace(command);
  CHECK(trace.result.ok());
  CHECK(contains(trace.result.out, "the program's tool runs"));
  CHECK(contains(trace.report["notes"].dump(), "the runtime takes one tool"));
}

TEST_CASE("a static program's regions are recorded") {
  compiled("constructs", "gcc");
  const TempFolder folder;
  Command command = linked_with_tracer(
      folder, {"gcc"}, {source("tests/programs/openmp/constructs.c"), "-fopenmp", "-static"});
  command.env["OMP_WAIT_POLICY"] = "passive";
  const Recording trace(command);
  CHECK(trace.result.ok());
  CHECK(sum_of(trace.report, "omp share", "count") == 105);
  CHECK(sum_of(trace.report, "omp task", "count") == 100);
}

TEST_CASE("the blocking hooks hear of a region's start and its barriers") {
  const std::string compiler = GENERATE("gcc", "clang");
  INFO(compiler);
  compiled("constructs", compiler);
  const TempFolder folder;
  const Recording trace(
      linked_with_tracer(folder, {compiler}, {source("tests/programs/openmp/hooks.c"), "-fopenmp"},
                         true),
      {"--sources", "none"});
  CHECK(trace.result.out == "start w\nbarrier [+\nend [+\n");
  CHECK(trace.report["regions"].empty());
}
