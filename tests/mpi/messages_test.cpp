// Known-answer programs: every fact is as the program says, and sends pair with their receives.
#include "tests/mpi/traced_job.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/text.hpp"

using namespace lifeline::test;

TEST_CASE("every message has its two ends, with their peer, tag and size") {
  const Mpi mpi = EACH_MPI();
  const auto [name, ranks] =
      GENERATE(table<const char*, int>({{"sends", 2}, {"communicators", 4}, {"concurrent", 1}}));
  INFO(name << " on " << mpi.family);
  const TracedJob job(mpi, ranks, name);
  job.check_facts();
  job.check_pairs();
  job.check_report_matches_all();
}

TEST_CASE("receives pair up however they end, and across pauses that differ between ranks") {
  const Mpi mpi = EACH_MPI();
  const std::string name = GENERATE("receives", "paused");
  INFO(name << " on " << mpi.family);
  const TracedJob job(mpi, 2, name);
  job.check_facts();
  job.check_pairs();
}

TEST_CASE("a truncated message keeps its place in its channel") {
  const TracedJob job(EACH_MPI(), 2, "truncated");
  CHECK(job.report["messages"]["matched"] == 3);
}

TEST_CASE("collective, one-sided and file calls have their root, target and bytes") {
  const Mpi mpi = EACH_MPI();
  const auto [name, ranks] =
      GENERATE(table<const char*, int>({{"collectives", 3}, {"windows", 2}, {"files", 2}}));
  INFO(name << " on " << mpi.family);
  TracedJob(mpi, ranks, name).check_facts();
}

TEST_CASE("a receive takes as long as the program waited") {
  const TracedJob job(EACH_MPI(), 2, "late_sender");
  const int64_t waited = std::stoll(job.result.out);
  const int64_t recorded_ns = job.region("MPI_Sendrecv")["total_ns"];
  CHECK(recorded_ns >= 100'000'000 * 0.99);
  CHECK(recorded_ns <= waited * 1.01);
  CHECK(job.report["late_senders"]["wait_ns"] >= 100'000'000 * 0.99);
}

TEST_CASE("a run of failed polls is one record with its count and time") {
  const TracedJob job(EACH_MPI(), 1, "polls");
  job.check_facts();
  CHECK(job.region("MPI_Iprobe")["count"] == 100'000);
  CHECK(job.region("MPI_Test")["count"] == 100'001);
  CHECK(job.region("MPI_Testall")["count"] == 500);
  CHECK(job.report["events"] < 500);
  const int64_t probing = job.region("MPI_Iprobe")["total_ns"];
  CHECK(probing >= 10'000);  // An estimate, which one preempted poll can skew.
  CHECK(probing <= std::stoll(job.result.out));
}

TEST_CASE("work between a streak of failed polls and one that succeeds is not time in MPI") {
  const TracedJob job(EACH_MPI(), 1, "poll_then_work");
  CHECK(job.region("MPI_Iprobe")["count"] == 20 * 301);
  // A poll that was not timed is given at most as long as its streak, whose last 191 polls are
  // estimated at up to 1 µs each. The work takes 100 ms.
  CHECK(job.region("MPI_Iprobe")["total_ns"] <= 2 * (std::stoll(job.result.out) + 20 * 191'000LL));
}

TEST_CASE("memory follows the live requests and communicators") {
  const TracedJob job(EACH_MPI(), 1, "churn");
  CHECK(job.report["messages"]["matched"] == 120'000);
  CHECK(std::stol(job.result.out) < 2048);  // Keeping every request would take 30 MiB.
}

TEST_CASE("recording goes on after an error handler has jumped out of a call") {
  const TracedJob job(Mpi{"openmpi"}, 1, "escape");
  job.check_facts();
  CHECK(job.region("MPI_Send")["unfinished"] == 0);
}

TEST_CASE("a job in which only one rank is traced runs to its end") {
  const Mpi mpi = EACH_MPI();
  const std::string communicators = mpi.program("communicators");
  Arguments ranks = recorded({communicators});
  ranks.insert(ranks.end(), {":", "-n", "3", communicators});
  const TracedJob job(mpi.job(1, ranks));
  CHECK(job.report["messages"]["sent"] ==
        count_of(read_file(job.folder / "expected.0"), "mpi_send"));
}
