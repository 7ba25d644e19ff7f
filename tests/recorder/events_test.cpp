// Annotations, functions, and the control of recording.

#include "tests/recorder/recorder.hpp"

using namespace lifeline::test;

namespace {

void check_annotations(const nlohmann::json& report) {
  for (const char* name :
       {"constructor", "destructor", "exit handler", "outer", "first", "second"}) {
    CHECK(count(report, name) == 1);
  }
  CHECK(count(report, "inner") == 6);
  CHECK(count(report, "a") == 3);
  CHECK(count(report, "b") == 3);
  CHECK(number(report, "events") == 2 * 18 + 4 * 6);
}

void compile_annotations(const Arguments& compiler, const Arguments& flags, const std::string& to) {
  Command command{flags};
  command.argv.insert(command.argv.end(), {"-O2", "-I", staged("include"), "-o", to,
                                           source("tests/programs/recorder/annotations.c")});
  run_ok(command.under(compiler));
}

}  // namespace

TEST_CASE("annotations work from any C or C++, traced or not") {
  const TempFolder folder;
  const bool as_c = GENERATE(true, false);
  Arguments flags{"-Wall", "-Wextra", "-pedantic", "-Wshadow", "-Wconversion", "-Werror"};
  if (as_c) flags.insert(flags.end(), {"-std=c89", "-fno-pie", "-no-pie"});
  if (!as_c) flags.insert(flags.end(), {"-std=c++11", "-Wold-style-cast", "-x", "c++"});
  compile_annotations(as_c ? c_compiler() : cxx_compiler(), flags, folder / "program");

  require_success(run({{folder / "program"}}));
  const Recording trace({{folder / "program"}});
  require_success(trace.result);
  check_annotations(trace.report);
}

TEST_CASE("the archive traces a program once, with or without the launcher") {
  const TempFolder folder;
  Command linker = Command{c_compiler()}.under(
      {staged_bin("monitor-link"), "-i", staged_lib("libmonitor-trace.a")});
  const Arguments flags = GENERATE(Arguments{"-static"}, Arguments{});
  compile_annotations(linker.argv, flags, folder / "program");

  require_success(run({{folder / "program"}, {{"MONITOR_TRACE_OUTPUT", folder / "trace"}}}));
  check_annotations(report_of(folder / "trace"));
  const Recording trace({{folder / "program"}});
  check_annotations(trace.report);
  REQUIRE(trace.report["processes"].size() == 1);
  CHECK(trace.report["processes"][0]["ending"] == "exit");
}

TEST_CASE("there may be any number of regions, with long names") {
  const Recording trace(own("many_names"));
  CHECK(trace.report["regions"].size() == 20001);
  CHECK(count(trace.report, "n19999") == 2);
  CHECK(count(trace.report, std::string(6000, 'x')) == 1);
}

TEST_CASE("a handler may record at any point of the recorder, and need not return") {
  const Recording trace(own("handlers", {GENERATE("return", "jump")}));
  require_success(trace.result);
  const std::vector<long> emitted = numbers_in(trace.result.out);
  for (const auto& value : trace.report["values"]) {
    if (value["name"] == "handler") CHECK(number(value, "count") == emitted[0]);
    CHECK(value["min"] == value["max"]);
  }
  CHECK(number(trace.report, "events") >= emitted[0] + emitted[1]);
  CHECK(number(trace.report, "events") <= emitted[0] + emitted[2]);
  CHECK(number(trace.report, "lost") == 0);
}

TEST_CASE("times are right even in a process that is killed") {
  const Recording trace(own("timed"));
  const std::vector<long> bounds = numbers_in(trace.result.out);
  CHECK(number(trace.region("sleep"), "total_ns") >= bounds.at(0) * 0.999);
  CHECK(number(trace.region("sleep"), "total_ns") <= bounds.at(1) * 1.001);
}

TEST_CASE("functions are traced through exceptions and longjmp") {
  const Recording trace(own("functions"));
  require_success(trace.result);
  CHECK(count(trace.report, "demo::recurse(int)") == 100);
  for (const char* name : {"demo::catches()", "demo::throws()", "demo::lands()", "demo::jumps()"}) {
    CHECK(count(trace.report, name) == 10);
  }
  CHECK(trace.region("main")["unfinished"] == 0);
  CHECK(number(trace.region("demo::jumps()"), "total_ns") <=
        number(trace.region("demo::lands()"), "total_ns"));
}

TEST_CASE("a library that takes another's addresses has its own names") {
  const std::string one = program("recorder/libplugin_one.so");
  const std::string two = program("recorder/libplugin_two.so");
  const Recording trace(own("plugins", {one, two, one, one, two}));
  require_success(trace.result);
  CHECK(count(trace.report, "work_one") == 6);
  CHECK(count(trace.report, "load_one") == 6);
  CHECK(count(trace.report, "work_two") == 4);
  CHECK(count(trace.report, "load_two") == 4);
}

TEST_CASE("only the chosen sources are recorded") {
  CHECK(Recording(own("functions"), only_regions).report["events"] == 0);
  CHECK(Recording(own("annotations"), {"--sources", "functions"}).report["events"] == 0);
  check_annotations(
      Recording(own("annotations"), {"--sources= Regions,", "--sources", "mpi"}).report);
}

TEST_CASE("a pause hides what begins in it, and nothing else") {
  const bool paused = GENERATE(false, true);
  const Recording trace(own("pauses"), paused ? Arguments{"--paused"} : Arguments{});
  CHECK(count(trace.report, "before") == (paused ? 0 : 3));
  CHECK(trace.region("open at the pause")["unfinished"] == 0);
  CHECK(count(trace.report, "after") == 5);
  CHECK(number(trace.report, "events") == (paused ? 12 : 18));
  CHECK(number(trace.report, "lost") == 0);
}

TEST_CASE("a time window holds the events inside it") {
  const Recording trace(own("window"), {"--delay", "200ms", "--duration", "0.2"});
  const std::vector<long> inside = numbers_in(trace.result.out);
  CHECK(number(trace.report, "events") >= inside.at(0));
  CHECK(number(trace.report, "events") <= inside.at(1));
}
