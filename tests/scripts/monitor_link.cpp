#include "tests/scripts/scripts.hpp"

using namespace lifeline::test;

namespace {

std::string archive(const std::string& name) { return program("scripts/lib" + name + ".a"); }

Command monitor_link(const Arguments& options, const Arguments& arguments) {
  return Command{arguments}
      .under(cxx_compiler())
      .under(options)
      .under({staged_bin("monitor-link")});
}

// A program that monitor-link made.
struct Linked {
  Linked(const Arguments& options, Arguments arguments) {
    arguments.insert(arguments.end(), {"-o", path});
    link = run_ok(monitor_link(options, arguments));
  }

  TempFolder folder;
  std::string path = folder / "my program";
  Result link;
};

}  // namespace

TEST_CASE("a linked program is monitored once, also where a library starts the thread") {
  const std::string kind = GENERATE(as<std::string>{}, "-static", "-static-pie", "-pie", "-no-pie");
  INFO(kind);
  const Linked linked({"-i", archive("client-archive")}, {kind, archive("library-thread")});
  CHECK(linked.link.err.empty());

  const std::string callbacks = "init_process\ninit_thread 1\nfini_process 1\n";
  CHECK(run_ok({{linked.path}}).out == callbacks);
  CHECK(run_ok({{staged_bin("monitor-run"), linked.path}}).out == callbacks);
}

TEST_CASE("a linked program survives stripping and the removal of unused sections") {
  const Linked linked({"--insert=" + archive("client-archive")},
                      {GENERATE(as<std::string>{}, "-static", "-pie"), "-s", "-Wl,--gc-sections",
                       archive("empty-main")});
  CHECK(run_ok({{staged_bin("monitor-run"), linked.path}}).out == one_process);
}

TEST_CASE("an optional function is wrapped wherever the program has it from, with no -u") {
  const Arguments wrapper{"-i", archive("optional-wrapper")};
  const std::string caller = archive("optional-caller");
  const auto exit_code = [&](const Arguments& arguments) {
    return run({{Linked(wrapper, arguments).path}}).exit_code;
  };
  CHECK(exit_code({"-static", caller, archive("optional-archive")}) == 42);
  CHECK(exit_code({caller, archive("optional-archive")}) == 42);
  CHECK(exit_code({caller, "-Wl,--as-needed", program("scripts/liboptional-shared.so"),
                   "-Wl,-rpath," + program("scripts")}) == 42);
  CHECK(exit_code({"-static", archive("empty-main")}) == 0);
}

TEST_CASE("monitor-link hands -u and -w to the linker") {
  const Linked linked(
      {"-v", "-u", "optional_function", "--wrap", "optional_function"},
      {archive("optional-caller"), archive("optional-wrapper"), archive("optional-archive")});
  CHECK(contains(linked.link.err, "--wrap=optional_function"));
  CHECK(run({{linked.path}}).exit_code == 42);
}

TEST_CASE("monitor-link can stand in for the compiler in a whole build") {
  const TempFolder folder;
  const auto compile = [&](const Arguments& arguments) {
    Command command = monitor_link({"-i", archive("client-archive")}, arguments);
    command.folder = folder.path();
    return run_ok(command);
  };
  write_file(folder / "main.cpp", "int main() {}");
  CHECK(compile({"--version"}).err.empty());
  CHECK(compile({"-c", "main.cpp"}).err.empty());
  CHECK(compile({"main.o"}).err.empty());
  CHECK(run_ok({{folder / "a.out"}}).out == one_process);

  write_file(folder / "arguments", "-static main.o -o static");
  compile({"@arguments"});
  CHECK(run_ok({{folder / "static"}}).out == one_process);
}

TEST_CASE("monitor-link names what is wrong") {
  const std::string script = staged_bin("monitor-link");
  const Arguments link{"-static", archive("empty-main")};
  check_refused(run({{script}}), 125, "no link command");
  check_refused(run({{script, "-w"}}), 125, "needs a value");
  check_refused(run({{script, "no-such-compiler", "a.o"}}), 127, "not found");
  check_refused(run(monitor_link({"--nonsense"}, link)), 125, "'--nonsense'");
  check_refused(run(monitor_link({"-i", "absent.o"}, link)), 125, "'absent.o'");
  check_refused(run(monitor_link({"-i", source("LICENSE")}, link)), 125, "object or archive");
  check_refused(run(monitor_link({"-i", program("scripts/client.so")}, link)), 125,
                "a static program cannot load");
  check_refused(run(monitor_link({}, {"-static", archive("optional-caller")})), 1,
                "optional_function");
}
