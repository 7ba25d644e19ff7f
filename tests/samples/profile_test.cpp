// Profiles of real programs. The bounds are wide, since a busy machine blurs every clock; how
// exact the shares are is for the benchmarks to say.
#include <cmath>
#include <sstream>

#include "tests/samples/sampled.hpp"

namespace lifeline::test {
namespace {

std::map<std::string, double> times_printed_by(const Result& result) {
  std::map<std::string, double> times;
  std::istringstream lines(result.out);
  for (std::string function; lines >> function;) lines >> times[function];
  return times;
}

double sum_of(const std::map<std::string, double>& times) {
  double sum = 0;
  for (const auto& [function, ns] : times) sum += ns;
  return sum;
}

void check_whole_stacks(const Sampled& sampled) {
  CHECK(sampled.figure("cut_samples") <= 1 + 0.005 * sampled.figure("samples"));
}

void check_shares(const Sampled& sampled) {
  INFO(sampled.result);
  REQUIRE(sampled.result.ok());
  const auto measured = times_printed_by(sampled.result);
  REQUIRE(measured.size() == 3);
  for (const auto& [function, ns] : measured) {
    INFO(function << " has " << sampled.total_ns(function));
    CHECK(sampled.total_ns(function) > 0);
    CHECK(std::abs(sampled.total_ns(function) - ns) < 0.15 * sum_of(measured));
  }
  CHECK(sampled.figure("cpu_ns") >= 0.999 * sum_of(measured));
  check_whole_stacks(sampled);
}

const Command long_phases{{program("samples/split"), "0", "1", "60000000"}};

TEST_CASE("either clock gives each function its CPU time") {
  const std::string clock = GENERATE("auto", "timer");
  const Sampled sampled(long_phases, {"--sample", "--sample-clock", clock});
  check_shares(sampled);
  CHECK(sampled.figure("period_ns") == 1e6);
  CHECK(sampled.has_path("main;work;sixty;spin"));
}

TEST_CASE("time in the kernel goes to the code that caused it") {
  const std::string clock = GENERATE("auto", "timer");
  check_shares(Sampled({{program("samples/kernel_time")}}, {"--sample", "--sample-clock", clock}));
}

TEST_CASE("where perf events are forbidden the timer takes over") {
  const Sampled sampled(long_phases.under({program("samples/without_perf")}));
  check_shares(sampled);
  CHECK(sampled.report["call_paths"]["clock"] == "timer");
  CHECK(contains(sampled.report["notes"].dump(), "perf_event_paranoid"));
}

TEST_CASE("a thread is sampled though its first signals ran together") {
  const Sampled sampled({{program("samples/blocked_at_first")}}, {"--sample=20"});
  CHECK(sampled.has_path("main;afterwards"));
}

TEST_CASE("work that repeats at the sampling rate is seen whole") {
  const Sampled sampled({{program("samples/in_step")}}, {"--sample"});
  if (sampled.report["call_paths"]["clock"] != "perf") skip("perf events are not allowed");
  CHECK(std::abs(sampled.total_ns("even") / sampled.total_ns("main") - 0.5) < 0.2);
}

TEST_CASE("a thread does without its perf event while it switches often") {
  const Sampled sampled({{program("samples/switching")}}, {"--sample"});
  if (sampled.report["call_paths"]["clock"] != "perf") skip("perf events are not allowed");
  CHECK(sampled.result.out == "0 1\n");
  CHECK(sampled.has_path("main;naps"));
}

TEST_CASE("short threads add up") {
  const std::string clock = GENERATE("auto", "timer");
  const Sampled sampled({{program("samples/split"), "1000", "1", "10000"}},
                        {"--sample", "--sample-clock", clock});
  const double measured = sum_of(times_printed_by(sampled.result));
  CHECK(sampled.total_ns("[thread]") >= 0.99 * measured);
  CHECK(sampled.has_path(R"(main;\[thread\];work)"));
}

TEST_CASE("a thread's paths hang under the call that created it") {
  const Sampled sampled({{program("samples/origins")}});
  CHECK(sampled.has_path(R"(main;directly;run_thread;\[thread\];worker)"));
  CHECK(sampled.has_path(
      R"(main;through_manager;run_thread;\[thread\];manager;run_thread;\[thread\];worker)"));
  CHECK(sampled.total_ns("directly") >= 20e6);
  CHECK(sampled.total_ns("through_manager") >= 20e6);

  const nlohmann::json last_thread = report_of(sampled.folder, {"--thread", "3"});
  CHECK(total_ns(last_thread, "through_manager") >= 20e6);
  CHECK(total_ns(last_thread, "directly") == 0);
}

TEST_CASE("the report names inlined calls and source lines") {
  const Sampled sampled(long_phases);
  const std::string text = run_ok({{staged_bin("monitor-trace"), "report", sampled.folder}}).out;
  INFO(text);
  for (const char* part : {"Call paths, top down", "Call paths, bottom up", "Source lines",
                           "spin itself takes", "spin (inlined)", "work.h:"}) {
    CHECK(contains(text, part));
  }
  const std::string code = read_file(source("tests/programs/samples/split.c"));
  const auto& nodes = sampled.report["call_paths"]["top_down"];
  REQUIRE(nodes[2]["function"] == "sixty");
  CHECK(nodes[2]["parent"] == 1);
  const std::string place = nodes[1]["place"];
  REQUIRE(place.starts_with("split.c:"));
  CHECK(std::stoul(place.substr(8)) == 1 + count_of(code.substr(0, code.find("sixty());")), "\n"));
}

TEST_CASE("a stripped function's samples stay together") {
  const TempFolder folder;
  run_ok({{program_or_skip("strip"), "-o", folder / "bare", program("samples/split")}});
  const Sampled sampled({{folder / "bare", "0", "1", "20000000"}});
  int heavy = 0;
  for (const auto& entry : sampled.report["call_paths"]["functions"]) {
    if (entry["self_ns"] < 0.02 * sampled.figure("cpu_ns")) continue;
    heavy += entry["function"].get<std::string>().starts_with("bare+0x") ? 1 : 0;
  }
  CHECK(heavy == 3);
}

TEST_CASE("stacks are whole through every kind of frame") {
  const Sampled sampled({{program("samples/odd_frames")}});
  check_whole_stacks(sampled);
  for (const char* path :
       {"main;variable_size;leaf", "main;realigned;leaf", "main;interrupted;.*handler;leaf",
        "main;called_back;.*compare;leaf", "main;through_stubs;rand_r"}) {
    CHECK(sampled.has_path(path));
  }
  CHECK(sampled.total_ns("main") > 0.98 * sampled.figure("cpu_ns"));
}

TEST_CASE("a deep stack is whole, and a deeper one keeps its inner calls") {
  const Sampled deep({{program("samples/deep"), "1000"}});
  check_whole_stacks(deep);
  CHECK(deep.total_ns("descend") <= deep.figure("cpu_ns"));
  size_t deepest = 0;
  for (const auto& [path, microseconds] : folded(deep.folder)) {
    deepest = std::max<size_t>(deepest, count_of(path, ";descend"));
  }
  CHECK(deepest == 1000);

  const Sampled deeper({{program("samples/deep"), "5000"}}, {"--sample=20000"});
  CHECK(deeper.result.ok());
  CHECK(deeper.has_path(R"(\[unknown callers\];descend;descend)"));
}

TEST_CASE("a library that replaces another gets its own names") {
  const Sampled sampled(
      {{program("samples/replaced_library"), program("samples/libfirst_sampled.so"),
        program("samples/libother_sampled.so")}});
  CHECK(sampled.has_path("main;run;first_work"));
  CHECK(sampled.has_path("main;run;other_work"));
}

TEST_CASE("a pause is left out, and SIGKILL loses no sample") {
  Command command{{program("samples/paused")}};
  if (GENERATE(false, true)) command.argv.emplace_back("killed");
  const Sampled sampled(command);
  CHECK(sampled.has_path("main;before"));
  CHECK(sampled.has_path("main;after"));
  CHECK(sampled.total_ns("during") == 0);
  check_whole_stacks(sampled);
}

TEST_CASE("a rate that cannot be kept is refused") {
  const std::string rate = GENERATE("0", "1000000", "fast");
  const Result result = run({{staged_bin("monitor-trace"), "record", "--sample=" + rate, "true"}});
  CHECK(result.exit_code == 125);
  CHECK(contains(result.err, "--sample"));
}

}  // namespace
}  // namespace lifeline::test
