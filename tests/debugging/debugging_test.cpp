// Programs that are being debugged, with a sanitizer or with gdb, as well as monitored.
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/text.hpp"
#include "tests/support/trace.hpp"

using namespace lifeline::test;

namespace {

const std::string all_steps = "200 steps\n";
const Arguments monitor_run{staged_bin("monitor-run"), "-i", program("scripts/client.so")};

Arguments record(const TempFolder& folder, const std::string& option) {
  return {staged_bin("monitor-trace"), "record", "-o", folder.path(), option};
}

void check_trace(const TempFolder& folder, const std::string& option) {
  const nlohmann::json report = report_of(folder.path());
  CHECK(region_named(report, "step").at("count") == 200);
  if (option != "--sample") return;
  CHECK(contains(report.at("call_paths").at("functions").dump(), "compute"));
}

class Sanitized {
 public:
  Sanitized(const std::string& compiler, const std::string& sanitizer) {
    const Command build{{program_or_skip(compiler), "-g", "-pthread", "-fsanitize=" + sanitizer,
                         "-I" + source("include"), source("tests/programs/debugging/suspect.c"),
                         "-o", folder_ / "suspect"}};
    if (!run(build).ok() || !run_under({}).ok()) {
      skip(compiler + " -fsanitize=" + sanitizer + " does not work here");
    }
  }

  // Older runtimes cannot cope with the random addresses of newer kernels.
  [[nodiscard]] Result run_under(const Arguments& launcher, const std::string& fault = "") const {
    const Command command{{folder_ / "suspect", fault}};
    return run(command.under(launcher).under({program_or_skip("setarch"), "-R"}));
  }

 private:
  TempFolder folder_;
};

// gdb stops just before the end, since it can lose track of a thread that dies with its process.
const std::string reached_the_end = "call to syscall exit_group";

Command gdb(const Arguments& settings, const Arguments& command) {
  return Command{command}
      .under({"-ex", "catch syscall exit_group", "-ex", "run", "--args"})
      .under(settings)
      .under({program_or_skip("gdb"), "-nx", "-batch", "-iex", "set debuginfod enabled off"});
}

void check_runs_through(const Command& command) {
  if (!contains(run(gdb({}, {program("scripts/empty")})).out, reached_the_end)) {
    skip("gdb cannot run programs here");
  }
  const Result result = run(command);
  INFO(result);
  CHECK(contains(result.out, all_steps));
  CHECK(contains(result.out, reached_the_end));
}

}  // namespace

TEST_CASE("a sanitizer reports the program's faults, and nothing else") {
  const std::string compiler = GENERATE("gcc", "clang");
  const std::string sanitizer = GENERATE("address", "thread");
  CAPTURE(compiler, sanitizer);
  const Sanitized suspect(compiler, sanitizer);

  const Result monitored = suspect.run_under(monitor_run);
  INFO(monitored);
  CHECK(monitored.ok());
  CHECK(monitored.err.empty());
  CHECK(count_of(monitored.out, "init_thread") == 3);
  CHECK(count_of(monitored.out, "fini_process 1\n") == 2);

  for (const std::string option : {"--locks=all", "--sample"}) {
    const TempFolder folder;
    const Result traced = suspect.run_under(record(folder, option));
    INFO(traced);
    CHECK(traced.ok());
    CHECK(traced.err.empty());
    CHECK(traced.out == all_steps);
    check_trace(folder, option);
  }

  using Findings = std::map<std::string, std::string>;
  const Findings findings =
      sanitizer == "thread"
          ? Findings{{"race", "data race"}, {"crash", "SEGV"}}
          : Findings{{"overflow", "heap-buffer-overflow"}, {"leak", "leaked"}, {"crash", "SEGV"}};
  for (const auto& [fault, finding] : findings) {
    const TempFolder folder;
    const Result result = suspect.run_under(record(folder, "--sample"), fault);
    INFO(result);
    CHECK(!result.ok());
    CHECK(contains(result.err.substr(std::min(result.err.find("SUMMARY"), result.err.size())),
                   finding));
    check_trace(folder, "--sample");
  }
}

TEST_CASE("gdb runs a monitored program through, with monitor-run outside or as its wrapper") {
  const Arguments suspect{program("debugging/suspect")};
  check_runs_through(gdb({}, suspect).under(monitor_run));

  std::string wrapper = "set exec-wrapper";
  for (const std::string& word : monitor_run) wrapper += " '" + word + "'";
  const Command wrapped = gdb({"-ex", wrapper}, suspect);
  check_runs_through(wrapped);
  CHECK(contains(run(wrapped).out, "init_thread 3\n"));
}

TEST_CASE("gdb runs a traced or sampled program through, with record outside or inside") {
  const std::string option = GENERATE("--locks=all", "--sample");
  const bool inside = GENERATE(false, true);
  CAPTURE(option, inside);
  const TempFolder folder;
  const Command suspect{{program("debugging/suspect")}};
  check_runs_through(inside ? gdb({}, suspect.under(record(folder, option)).argv)
                            : gdb({}, suspect.argv).under(record(folder, option)));
  check_trace(folder, option);
}
