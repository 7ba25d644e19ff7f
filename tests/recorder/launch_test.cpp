// `monitor-trace record` itself.

#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "tests/recorder/recorder.hpp"

using namespace lifeline::test;

namespace {

void check_refused(const Arguments& arguments, const std::string& cause, int status = 125) {
  const TempFolder folder;
  Command command = record(arguments);
  command.folder = folder.path();
  const Result result = run(command);
  INFO(result);
  CHECK(result.exit_code == status);
  CHECK(contains(result.err, cause));
  CHECK(result.out.empty());
  CHECK(names_in(folder.path()).empty());
}

}  // namespace

TEST_CASE("bad input is refused before the program starts") {
  check_refused({"--counters", "cpu-time,NO_SUCH", "echo", "ran"}, "NO_SUCH");
  check_refused({"-o", "/dev/null/trace", "echo", "ran"}, "/dev/null/trace");
  check_refused({"--sources", "cuda", "echo", "ran"}, "regions,functions");
  check_refused({"--delay", "soon", "echo", "ran"}, "50ms");
  check_refused({"--max-size", "10", "echo", "ran"}, "64K");
  check_refused({"--sample=0", "echo", "ran"}, "from 1");
  check_refused({"--no-such", "echo", "ran"}, "--no-such");
  check_refused({"--"}, "no command");
  check_refused({"no-such-program"}, "no-such-program", 127);
  check_refused({source("meson.build")}, "Permission denied", 126);
}

TEST_CASE("a static program is refused, but may be a child") {
  const TempFolder folder;
  write_file(folder / "empty.c", "int main(void) { return 0; }\n");
  run_ok(Command{{folder / "empty.c", "-static", "-o", folder / "static"}}.under(c_compiler()));
  check_refused({folder / "static"}, "monitor-link");
  write_file(folder / "script", folder / "static" + " && echo ran\n");
  chmod((folder / "script").c_str(), 0700);
  CHECK(Recording({{folder / "script"}}).result.out == "ran\n");
}

TEST_CASE("a setuid program is refused") {
  const TempFolder folder;
  const std::string path = folder / "setuid";
  std::filesystem::copy_file(program("recorder/annotations"), path);
  if (chown(path.c_str(), getuid() + 1, -1) != 0) skip("only root can give a file away");
  chmod(path.c_str(), 04755);
  check_refused({path}, "setuid");
}

TEST_CASE("the program gets its arguments and environment, and the trace does not") {
  Command command{{"sh", "-c", R"(printf '%s|' "$@" "$SECRET"; echo $$)", "sh", "[a,b]", "--", "-o",
                   "++", "", "report"}};
  command.env = {{"SECRET", "hunter2"}};
  const Recording trace(command);
  CHECK(trace.result.out ==
        "[a,b]|--|-o|++||report|hunter2|" + std::to_string(trace.result.pid) + "\n");
  CHECK_FALSE(contains(read_file(files_under(trace.folder).at(0)), "hunter2"));
}

TEST_CASE("--report prints the report and ends as the program did") {
  const Result exited = run(record({"--report", "sh", "-c", "echo out; exit 9"}));
  CHECK(exited.exit_code == 9);
  CHECK(exited.out == "out\n");
  CHECK(contains(exited.err, "exit 9"));

  Process waiting(record({"--report", "sh", "-c", "echo ready; exec sleep 1000"}));
  waiting.wait_for_output("ready");
  kill(waiting.pid(), SIGTERM);
  const Result killed = waiting.wait();
  CHECK(killed.signal == SIGTERM);
  CHECK(contains(killed.err, "echo ready"));
}

TEST_CASE("runs never mix, and the ranks of a job share one") {
  using Environment = std::map<std::string, std::string>;
  const auto [environment, rank_variable] = GENERATE(table<Environment, std::string>(
      {{{{"PMIX_NAMESPACE", "job/7"}}, "PMIX_RANK"},
       {{{"SLURM_JOB_ID", "12"}, {"SLURM_STEP_ID", "0"}}, "SLURM_PROCID"},
       {{{"MPI_LOCALNRANKS", "2"}}, "PMI_RANK"}}));
  const TempFolder folder;
  Command command = record({"-o", folder.path(), "true"});
  run_ok(command);
  run_ok(command);
  CHECK(report_of(folder.path())["processes"].size() == 1);
  command.env = environment;
  for (const char* rank : {"0", "1", "1", "0"}) {
    command.env[rank_variable] = rank;
    run_ok(command);
  }
  CHECK(names_in(folder.path()).size() == 4);
  CHECK(report_of(folder.path())["processes"].size() == 2);
}

TEST_CASE("the ranks of a real mpirun share a run") {
  const std::string mpirun = program_or_skip(GENERATE("mpirun.openmpi", "mpirun.mpich"));
  const TempFolder folder;
  Command command = record({"-o", folder.path(), "sh", "-c", "exit 0"}).under({mpirun, "-n", "2"});
  command.env = {{"OMPI_ALLOW_RUN_AS_ROOT", "1"},
                 {"OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"},
                 {"OMPI_MCA_rmaps_base_oversubscribe", "1"}};
  run_ok(command);
  run_ok(command);
  CHECK(names_in(folder.path()).size() == 2);
  CHECK(report_of(folder.path())["processes"].size() == 2);
}

TEST_CASE("plain LD_PRELOAD makes one run of a process and its children") {
  const TempFolder folder;
  const Command command{{"bash", "-c", "cd /; \"$0\"; \"$0\"; true", program("recorder/pauses")},
                        {{"MONITOR_TRACE_PAUSED", "yes"}},
                        folder.path()};
  const Arguments preload{staged_bin("monitor-run"), "-i", staged_lib("libmonitor-trace.so")};
  require_success(run(command.under(preload)));
  const auto report = report_of(folder / "lifeline-trace");
  CHECK(count(report, "after") == 10);
  CHECK(count(report, "before") == 0);
  CHECK(names_in(folder / "lifeline-trace").size() == 1);
}

TEST_CASE("the tracer needs libc and the core alone, and little of each thread") {
  const std::string library = staged_lib("libmonitor-trace.so");
  const std::string headers = run_ok({{program_or_skip("readelf"), "-W", "-dl", library}}).out;
  for (const std::string& line : lines_of(headers)) {
    INFO(line);
    if (contains(line, "(NEEDED)")) {
      const auto names = [&](const char* name) { return contains(line, name); };
      const char* const allowed[] = {"[libc.", "[libmonitor.", "[ld-linux", "[libdl.",
                                     "[libpthread."};
      CHECK(std::any_of(std::begin(allowed), std::end(allowed), names));
    }
    std::istringstream words(line);
    std::string type, skipped, size;
    words >> type >> skipped >> skipped >> skipped >> skipped >> size;
    if (type == "TLS") CHECK(std::stoul(size, nullptr, 16) <= 192);
  }
  const std::string nm = program_or_skip("nm");
  CHECK_FALSE(contains(run_ok({{nm, "-D", library}}).out, " _Z"));
  const std::string imports = run_ok({{nm, "-D", "--undefined-only", library}}).out;
  for (const char* unsafe : {"alloc@", " free@", "printf", " fopen", " getenv@", " setenv@"}) {
    CHECK_FALSE(contains(imports, unsafe));
  }
}
