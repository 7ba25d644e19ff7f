// Real programs with a planted loss. A busy machine blurs the figure, so it is only bounded here;
// the benchmarks hold it to 3 points.

#include <filesystem>

#include "tests/mpi/job.hpp"
#include "tests/report/fixture.hpp"

namespace lifeline::test {
namespace {

void check_first_finding(const json& report, const Result& result, const std::string& kind) {
  INFO(result << report["findings"]);
  REQUIRE(result.ok());
  const json& finding = report["findings"].at(0);
  CHECK(finding["kind"] == kind);
  CHECK(finding["percent"] > std::stod(result.out) / 3);
}

std::string program_if_built(const std::string& name) {
  std::string path = program("report/" + name);
  if (!std::filesystem::exists(path)) skip(name + " was not built");
  return path;
}

TEST_CASE("a hot lock is the first finding, with its name and call site") {
  const Recording trace({{program("report/hot_lock")}});
  check_first_finding(trace.report, trace.result, "lock_contention");
  const json& lock = trace.report["locks"].at(0);
  CHECK(lock["name"] == "hot");
  CHECK(lock["sites"][0]["function"] == "contend");
  CHECK(contains(trace.report["findings"][0]["text"].get<std::string>(), "hot_lock.c:"));
}

TEST_CASE("uneven OpenMP threads are the first finding") {
  const std::string compiler = GENERATE("gcc", "clang");
  const Recording trace({{program_if_built("uneven_threads-" + compiler)}});
  check_first_finding(trace.report, trace.result, "load_imbalance");
}

Arguments recorded_rank(const Mpi& mpi, const Folder& folder, const std::string& mode) {
  return {staged_bin("monitor-trace"),
          "record",
          "-o",
          folder.path,
          "--",
          program_if_built("slow_rank-" + mpi.family),
          mode};
}

TEST_CASE("a slow rank is the first finding, as imbalance or as a late sender") {
  const Mpi mpi = EACH_MPI();
  for (const auto& [mode, kind] :
       {std::pair("barrier", "load_imbalance"), std::pair("messages", "late_sender")}) {
    const Folder folder;
    const Result result = run(mpi.job(2, recorded_rank(mpi, folder, mode)));
    const json report = folder.report();
    check_first_finding(report, result, kind);
    CHECK(report["findings"][0]["rank"] == 1);
  }
}

TEST_CASE("no message goes backwards when one rank's clocks are shifted") {
  const Mpi mpi{"mpich"};
  const Folder folder;
  const Arguments rank = recorded_rank(mpi, folder, "messages");
  const Arguments second =
      Command{rank}
          .under({":", "-n", "1", program_or_skip("faketime"), "-f", GENERATE("-90", "+90")})
          .argv;
  const Result result = run(mpi.job(1, Command{second}.under(rank).argv));
  const json report = folder.report();
  check_first_finding(report, result, "late_sender");
  CHECK(report["messages"]["matched"] == 12);
  CHECK(report["clocks"]["backwards_before"] == 6);
  CHECK(report["clocks"]["backwards_after"] == 0);
}

}  // namespace
}  // namespace lifeline::test
