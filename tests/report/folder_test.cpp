#include <filesystem>

#include "tests/report/fixture.hpp"

namespace lifeline::test {
namespace {

constexpr int64_t second = 1'000'000'000;

TEST_CASE("the newest run is the default, and --run picks another") {
  const Folder folder;
  int64_t start = 0;
  for (const char* key : {"Slurm-77", "Slurm-9", "4242"}) {
    SyntheticProcess({.folder = folder.path,
                      .key = key,
                      .command = std::string("job ") + key,
                      .clock_error_ns = start += second})
        .thread(0);
  }
  CHECK(contains(folder.print().out, "run 4242 in"));
  CHECK(contains(folder.print().out, "newest"));
  for (const char* name : {"1", "-3", "Slurm-77", " run-slurm-77/ ", "SLURM-7"}) {
    CHECK(folder.report({std::string("--run=") + name})["run"]["key"] == "Slurm-77");
  }
  CHECK(folder.report({"--run", "-2"})["run"]["key"] == "Slurm-9");
  CHECK(report_of(folder.path + "/run-Slurm-9/")["run"]["key"] == "Slurm-9");
  CHECK(folder.report({"--run", "Latest"})["run"]["key"] == "4242");
  CHECK(contains(folder.refusal({"--run", "slurm"}), "several"));
  CHECK(contains(folder.refusal({"--run", "5"}), "none"));
  CHECK(contains(lines_of(folder.print({"--list"}).out).at(2), "job Slurm-9"));
}

TEST_CASE("folders that hosts recorded on their own give one run") {
  const Folder folder;
  for (int rank = 0; rank < 2; ++rank) {
    const std::string host = "host" + std::to_string(rank);
    write_ring_rank({.folder = folder.path + '/' + host + "/trace",
                     .host = host,
                     .rank = rank,
                     .world_size = 2},
                    3);
  }
  CHECK(has_note(report_of(folder.path + "/host0"), "1 of the job's 2 ranks"));
  std::filesystem::copy(folder.path + "/host0", folder.path + "/copy",
                        std::filesystem::copy_options::recursive);
  const json report = folder.report();
  CHECK(report["processes"].size() == 2);
  CHECK(report["messages"]["matched"] == 6);
  CHECK(report["notes"].empty());
}

TEST_CASE(
    "the hosts' parts of MPICH jobs are joined, though jobs follow faster than clocks agree") {
  const Folder folder;
  for (int job = 1; job <= 2; ++job) {
    for (int rank = 0; rank < 4; ++rank) {
      const std::string host = "host" + std::to_string(rank / 2);
      write_ring_rank({.folder = folder.path,
                       .key = "hydra-" + host + '-' + std::to_string(job),
                       .host = host,
                       .pid = 10 + static_cast<uint64_t>(rank % 2),
                       .rank = rank,
                       .world_size = 4,
                       .clock_error_ns = job * second + rank / 2 * 5 * second},
                      job);
    }
  }
  for (int job = 1; job <= 2; ++job) {
    const json report = folder.report({"--run", "hydra-host0-" + std::to_string(job)});
    CHECK(report["run"]["of"] == 2);
    CHECK(report["messages"]["matched"] == 4 * job);
    CHECK(report["messages"]["unmatched"] == 0);
  }
}

TEST_CASE("what is no trace is refused") {
  const Folder folder;
  CHECK(contains(folder.refusal(), "No such file"));
  write_file(folder.path + "/notes.txt", "text");
  CHECK(contains(folder.refusal(), "not a trace folder"));
  CHECK(contains(monitor_trace({"report", folder.path + "/notes.txt"}).err, "Not a directory"));
  std::filesystem::create_directory(folder.path + "/run-1");
  CHECK(contains(folder.refusal(), "no trace file"));
  write_file(folder.path + "/run-1/a.trace", std::string(100, 'x'));
  CHECK(contains(folder.refusal(), "does not begin like a trace"));
}

TEST_CASE("a newer format is refused") {
  const Folder folder;
  const format::FileHeader header{.version = format::version + 1};
  write_file(folder.path + "/run-1/a.trace",
             {reinterpret_cast<const char*>(&header), sizeof header});
  CHECK(contains(folder.refusal(), "format version " + std::to_string(header.version)));
}

TEST_CASE("the command line explains itself") {
  CHECK(contains(monitor_trace({"--version"}).out, "Lifeline"));
  for (const Arguments& help : {Arguments{"--help"}, {"report", "--help"}, {"diff", "-h"}}) {
    CHECK(contains(monitor_trace(help).out, "Examples:"));
  }
  for (const Arguments& wrong : {Arguments{}, {"reprot"}, {"report", "--jason"}}) {
    const Result result = monitor_trace(wrong);
    CHECK(result.exit_code == 125);
    CHECK(contains(result.err, "--help"));
  }
  CHECK(contains(monitor_trace({"reprot", "trace"}).err,
                 "'reprot' is none of the subcommands: record"));
  CHECK(contains(monitor_trace({"report", "--ranks", "0"}).err, "report does not take '--ranks'"));
}

TEST_CASE("letter case and the way of writing a number make no difference") {
  const Folder folder;
  write_ring(folder.path, 12, 1);
  CHECK(json::parse(monitor_trace({"Report", folder.path, "--JSON"}).out) == folder.report());
  CHECK(folder.print({"--top", "010"}).out == folder.print().out);
  for (const char* all : {" All", "1,000"})
    CHECK(folder.print({"--top", all}).out == folder.print({"--top", "1000"}).out);
  for (const char* wrong : {"0", "ten", "-1"})
    CHECK(contains(folder.refusal({"--top", wrong}), "--top takes"));
}

TEST_CASE("a report that cannot be written is a failure") {
  const Folder folder;
  write_calls(folder.path, 10);
  CHECK(run({{"sh", "-c", R"("$0" report "$1" >/dev/full)", staged_bin("monitor-trace"),
              folder.path}})
            .exit_code == 125);
}

}  // namespace
}  // namespace lifeline::test
