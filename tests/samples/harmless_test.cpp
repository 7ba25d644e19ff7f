// The program behaves as it does bare, wherever a sample finds it.
#include "tests/samples/sampled.hpp"

namespace lifeline::test {
namespace {

void check_same(const Command& command, const Sampled& sampled) {
  const Result bare = run_ok(command);
  INFO(sampled.result);
  CHECK(sampled.result.ok());
  CHECK(sampled.result.out == bare.out);
  CHECK(sampled.figure("samples") > 0);
}

void check_same_with_either_clock(const std::string& name) {
  const Command command{{program("samples/" + name)}};
  for (const char* clock : {"auto", "timer"}) {
    check_same(command, Sampled(command, {"--sample=10000", "--sample-clock", clock}));
  }
}

// For a language's runtime, which causal profiling must leave alone too.
void check_runtime(const Command& command, const char* path = ".*") {
  const Sampled sampled(command);
  check_same(command, sampled);
  CHECK(sampled.has_path(path));
  const TempFolder folder;
  CHECK(
      run_ok(command.under({staged_bin("monitor-trace"), "causal", "-o", folder / "trace"})).out ==
      sampled.result.out);
}

TEST_CASE("a sample may land inside the runtime") {
  const std::string part = GENERATE("malloc", "dlopen", "throw", "fork", "recorder");
  const Sampled sampled(
      {{program("samples/inside"), part, program("samples/libfirst_sampled.so")}});
  INFO(sampled.result);
  REQUIRE(sampled.result.ok());
  CHECK(sampled.figure("samples") > 0);
  CHECK(sampled.report["lost"] == 0);
  if (part == "recorder") {
    CHECK(sampled.region("step")["count"] == 100 * std::stol(sampled.result.out));
    CHECK(sampled.total_ns("[lifeline]") > 0);
  }
}

TEST_CASE("waits are undisturbed") { check_same_with_either_clock("waits"); }

TEST_CASE("timers, signals, descriptor numbers and small stacks are undisturbed") {
  check_same_with_either_clock(GENERATE("own_timers", "lowest_descriptor", "small_stacks"));
}

TEST_CASE("wrong unwind tables and wild frame pointers only cut the stack") {
  const Command command{{program("samples/wild_frames")}};
  const Sampled sampled(command);
  check_same(command, sampled);
  CHECK(sampled.has_path(R"(\[unknown callers\];count_down)"));
  CHECK(sampled.has_path(R"(\[unknown callers\];\[generated code\])"));
}

TEST_CASE("sampling holds no descriptor, and follows fork and exec") {
  const Command command{{program("samples/relatives")}};
  const Sampled sampled(command);
  check_same(command, sampled);
  for (const char* path : {"main;after_closing", "main;in_child", "main;after_exec"}) {
    CHECK(sampled.has_path(path));
  }
}

TEST_CASE("each program of a run has its own root") {
  const Sampled sampled(Command{{program("samples/origins")}}.under({"sh", "-c", "\"$0\"; true"}));
  CHECK(sampled.has_path(R"(\[origins\];main;directly)"));
}

TEST_CASE("Go") {
  const TempFolder folder;
  run_ok({.argv = {program_or_skip("go"), "build", "-o", folder / "busy",
                   source("tests/programs/samples/busy.go")},
          .env = {{"GOCACHE", built("tests/samples/go-cache")}, {"CGO_ENABLED", "1"}}});
  const Command command{{folder / "busy"}};
  check_runtime(command, ".*;main.fibonacci;main.fibonacci");
}

TEST_CASE("Rust") {
  const std::string compiler = program_or_skip("rustc");
  // rustup's proxy is there even when it has no toolchain for this user.
  if (!run({{compiler, "--version"}}).ok()) skip("rustc does not run");
  const TempFolder folder;
  run_ok({{compiler, "-O", "-o", folder / "busy", source("tests/programs/samples/busy.rs")}});
  const Command command{{folder / "busy"}};
  check_runtime(command, R"(main;.*\[thread\];.*fibonacci[^;]*)");
}

TEST_CASE("the JVM") {
  const TempFolder folder;
  run_ok(
      {{program_or_skip("javac"), "-d", folder / "", source("tests/programs/samples/Busy.java")}});
  const Command command{{program_or_skip("java"), "-cp", folder / "", "Busy"}};
  check_runtime(command);
}

TEST_CASE("Python") {
  const Command command{{program_or_skip("python3"), "-c",
                         "from concurrent.futures import ThreadPoolExecutor as Pool\n"
                         "print(sum(Pool(3).map(sum, [range(3000000)] * 6)))"}};
  check_runtime(command);
}

}  // namespace
}  // namespace lifeline::test
