// Processes and threads, however they begin and end.

#include <unistd.h>

#include <csignal>
#include <set>

#include "tests/recorder/recorder.hpp"

using namespace lifeline::test;

namespace {

// Runs the command bare and traced, each in a new folder with these files.
nlohmann::json same_as_bare(Command command, const std::map<std::string, std::string>& files) {
  const TempFolder folders[2];
  for (const TempFolder& folder : folders) {
    for (const auto& [name, content] : files) write_file(folder / name, content);
  }
  command.folder = folders[0].path();
  const Result bare = run(command);
  command.folder = folders[1].path();
  const Recording trace(command);
  INFO(trace.result.err);
  CHECK((trace.result.out == bare.out && trace.result.err == bare.err));
  CHECK(trace.result.status == bare.status);
  for (const auto& process : trace.report["processes"]) CHECK(process["ending"] != "unknown");
  return trace.report;
}

}  // namespace

TEST_CASE("every event before the end is in the report") {
  const auto [how, ending, status] =
      GENERATE(table<std::string, std::string, int>({{"kill", "", SIGKILL},
                                                     {"segv", "signal", SIGSEGV},
                                                     {"exit", "exit", 3},
                                                     {"exec", "exec", 0}}));
  const Recording trace(own("endings", {how}), only_regions);
  INFO(trace.result);
  CHECK((trace.result.signal != 0 ? trace.result.signal : trace.result.exit_code) == status);
  CHECK(count(trace.report, "work") == 100000);
  CHECK(number(trace.report, "events") == 200000);
  const auto& process = trace.report["processes"][0];
  CHECK(number(process, "pid") == trace.result.pid);
  CHECK(process["threads"][1]["name"] == "worker");
  if (how != "kill") CHECK(process["ending"] == ending);
  if (how == "segv" || how == "exit") CHECK(process["status"] == status);
  CHECK(trace.report["processes"].size() == (how == "exec" ? 2 : 1));
}

TEST_CASE("a child has a file of its own, however it was forked") {
  const Recording trace(own("forks", {GENERATE("fork", "_Fork", "clone")}), only_regions);
  require_success(trace.result);
  CHECK(count(trace.report, "shared") == 50010);
  const auto& processes = trace.report["processes"];
  REQUIRE(processes.size() == 2);
  CHECK(processes[1]["parent_pid"] == processes[0]["pid"]);
  CHECK(processes[1]["threads"][0]["events"] == 60000);
}

TEST_CASE("a fork child never inherits the loader's lock from the tracer") {
  const Command command = own("fork_during_lookup", {program("recorder/libplugin_one.so")});
  require_success(run(command.under(record({}).argv)));
}

TEST_CASE("a vfork child's events go to its parent's thread") {
  const Recording trace(own("vfork"));
  require_success(trace.result);
  CHECK(count(trace.report, "region") == 40010);
}

TEST_CASE("threads that the core never saw start, or has seen end, can record") {
  const Recording trace(own("strangers"));
  require_success(trace.result);
  CHECK(count(trace.report, "timer") == 20 * 100);
  CHECK(count(trace.report, "destructor") == 20 * 4 * 1000);
  CHECK(trace.region("timer")["threads"] == 20);
  CHECK(trace.region("destructor")["threads"] == 20);
}

TEST_CASE("each thread has its parent, routine, name, ending and totals") {
  const Recording trace(own("thread_endings"));
  const auto& threads = trace.report["processes"][0]["threads"];
  REQUIRE(threads.size() == 5);
  for (size_t i = 1; i < threads.size(); ++i) {
    CHECK(threads[i]["ending"] == threads[i]["name"]);
    CHECK(threads[i]["parent"] == (i == 2 ? 1 : 0));
    CHECK(number(threads[i]["counters"], "cpu-time") > 0);
  }
  CHECK(threads[2]["start_routine"] == "exits");
  CHECK(trace.report["processes"][0]["status"] == 7);
}

TEST_CASE("threads in sequence cost no files or descriptors, and few bytes") {
  const Recording few(own("many_threads", {"10", "1"}), only_regions);
  const Recording many(own("many_threads", {"3000", "1"}), only_regions);
  CHECK(many.report["processes"][0]["threads"].size() == 3001);
  CHECK(many.region("work")["threads"] == 3000);
  CHECK(many.result.out == few.result.out);
  CHECK(files_under(many.folder).size() == 1);
  CHECK(bytes_under(many.folder) < 3000 * 100 + 64UL * getpagesize());
}

TEST_CASE("a thread that is signalled as it starts is recorded once") {
  const Recording trace(own("signalled_births"), only_regions);
  require_success(trace.result);
  CHECK(trace.report["processes"][0]["threads"].size() == 2001);
  CHECK(trace.region("work")["threads"] == 2000);
  CHECK(number(trace.report, "events") == 4000 + numbers_in(trace.result.out).at(0));
}

TEST_CASE("5,000 threads may be alive together") {
  const Command command = own("many_threads", {"1", "5000"});
  if (!run(command).ok()) skip("this machine does not allow 5,000 threads");
  const Recording trace(command, only_regions);
  require_success(trace.result);
  CHECK(trace.region("work")["threads"] == 5000);
  CHECK(bytes_under(trace.folder) < 5100UL * getpagesize());
}

TEST_CASE("xz runs as it does bare") {
  std::string text;
  for (int i = 0; i < 200000; ++i) text += std::to_string(i * 7919L % 100003);
  const auto report = same_as_bare(
      {{program_or_skip("xz"), "-0", "-T2", "--block-size=100k", "-c", "text"}}, {{"text", text}});
  CHECK(report["processes"][0]["threads"].size() >= 2);
}

TEST_CASE("make runs as it does bare") {
  program_or_skip("cc");
  const auto report = same_as_bare(
      {{program_or_skip("make"), "-s", "-j2"}, {{"MAKEFLAGS", ""}, {"CCACHE_DISABLE", "1"}}},
      {{"Makefile", "all: a.o b.o\n\tcc a.o b.o && ./a.out\n"},
       {"a.c", "int f(void); int main(void) { return f(); }\n"},
       {"b.c", "int puts(const char*); int f(void) { puts(\"built\"); return 4; }\n"}});
  std::set<long> pids;
  for (const auto& process : report["processes"]) pids.insert(number(process, "pid"));
  long compilations = 0;
  long orphans = 0;
  for (const auto& process : report["processes"]) {
    const std::string command = process["command"];
    compilations +=
        command.starts_with("cc ") && contains(command, " -c ") && process["forked"] == false;
    orphans += !pids.contains(number(process, "parent_pid"));
  }
  CHECK(compilations >= 2);
  CHECK(orphans == 1);
}

TEST_CASE("Python with threads runs as it does bare") {
  const auto report =
      same_as_bare({{program_or_skip("python3"), "-c",
                     "import threading as t; r = []; s = [t.Thread(target=r.append, args=(i,)) for "
                     "i in range(4)]; "
                     "[x.start() for x in s]; [x.join() for x in s]; print(sorted(r)); exit(5)"}},
                   {});
  size_t most_threads = 0;
  for (const auto& process : report["processes"]) {
    most_threads = std::max(most_threads, process["threads"].size());
  }
  CHECK(most_threads == 5);
}
