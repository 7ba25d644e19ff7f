#include "tests/report/fixture.hpp"

namespace lifeline::test {
namespace {

// The kinds of a report's losses, with their percentages rounded.
json losses_of(const json& report) {
  json losses = json::object();
  for (const json& finding : report["findings"]) {
    if (finding["kind"] != "hot_region")
      losses[finding["kind"].get<std::string>()] = std::lround(finding["percent"].get<double>());
  }
  return losses;
}

TEST_CASE("OpenMP's losses divide into imbalance, serial code and a serial start") {
  // A rank's time in MPI is no part of them, before its first team or after.
  const uint64_t in_mpi = GENERATE(0, 5000);
  const Folder folder;
  {
    SyntheticProcess process(folder.rank(in_mpi != 0 ? 0 : -1, 1));
    const auto parallel = process.region("omp parallel", RegionKind::openmp_parallel);
    const auto share = process.region("omp share", RegionKind::openmp_work);
    const auto barrier = process.region("omp end barrier", RegionKind::openmp_wait);
    const auto send = process.region("MPI_Send", RegionKind::mpi_point_to_point);
    const uint64_t team = in_mpi + 2000;
    SyntheticStream& master = process.thread(0);
    master.call(0, in_mpi, send);
    master.enter(team, parallel);
    master.call(team, team + 800, share);
    master.leave(team + 800, parallel);
    master.call(team + 1000, team + 1000 + in_mpi, send);
    SyntheticStream& worker = process.thread(1, team, 0x1000);
    worker.call(team, team + 200, share);
    worker.call(team + 200, team + 800, barrier);
    worker.enter(team + 800, process.region("omp idle", RegionKind::openmp_idle));
  }
  const json report = folder.report();
  // The threads live for 3,000 and 1,000 ns outside MPI, and work for 3,000 and 200.
  CHECK(near(report["efficiency"]["openmp"]["parallel_percent"], 80));
  CHECK(near(report["efficiency"]["openmp"]["load_balance_percent"], 80));
  CHECK(report["notes"].empty());
  if (in_mpi != 0) return;
  CHECK(losses_of(report) ==
        json{{"serial_start", 33}, {"load_imbalance", 15}, {"serial_code", 5}});
}

TEST_CASE("teams that live only briefly lose nothing between their lives") {
  const Folder folder;
  {
    SyntheticProcess process({.folder = folder.path});
    const auto parallel = process.region("omp parallel", RegionKind::openmp_parallel);
    const auto share = process.region("omp share", RegionKind::openmp_work);
    process.thread(0).end_thread(10'000);
    for (uint32_t number = 1; number <= 4; ++number) {
      const uint64_t begin = number <= 2 ? 1000 : 7000;
      SyntheticStream& thread = process.thread(number, begin, 0x1000);
      if (number % 2 == 1) thread.enter(begin, parallel);
      thread.call(begin, begin + 1000, share);
      if (number % 2 == 1) thread.leave(begin + 1000, parallel);
      thread.end_thread(begin + 1000);
    }
  }
  const json report = folder.report();
  CHECK(near(report["efficiency"]["openmp"]["parallel_percent"], 100));
  CHECK(losses_of(report).empty());
}

TEST_CASE("the waits of sleeping threads have no share, and take none from other regions") {
  const Folder folder;
  {
    SyntheticProcess process({.folder = folder.path});
    process.thread(0).call(0, 1000, process.region("work"));
    for (const uint32_t number : {1, 2})
      process.thread(number).call(0, 1000, process.region("sem_wait", RegionKind::other_wait));
  }
  const json report = folder.report();
  CHECK(near(region_named(report, "work")["share_percent"], 100));
  CHECK(region_named(report, "sem_wait")["share_percent"].is_null());
}

TEST_CASE("a deadlock that was killed names its locks, though the waits seem to take no time") {
  const Folder folder;
  {
    SyntheticProcess process({.folder = folder.path, .killed = true});
    for (const uint32_t number : {0, 1}) {
      SyntheticStream& thread = process.thread(number);
      thread.enter(1000, process.region("pthread_mutex_lock", RegionKind::lock_wait));
      thread.fact(format::SyncObject{0x40 + number, 0});
    }
  }
  const json report = folder.report();
  CHECK(has_note(report, "Still waiting at the end: 1 thread for the lock '0x40'"));
  CHECK(has_note(report, "1 thread for the lock '0x41'"));
}

TEST_CASE("threads that are only joined show their imbalance") {
  const Folder folder;
  {
    SyntheticProcess process({.folder = folder.path});
    process.thread(0).call(0, 1000, process.region("pthread_join", RegionKind::other_wait));
    process.thread(1, 0, 0x1000).end_thread(1000);
    process.thread(2, 0, 0x1000).end_thread(400);
  }
  const json finding = folder.report()["findings"][0];
  CHECK(finding["kind"] == "load_imbalance");
  CHECK(near(finding["percent"], 30));
}

TEST_CASE("a helper thread that sleeps does not dilute a hot lock") {
  const Folder folder;
  {
    SyntheticProcess process({.folder = folder.path});
    const auto lock = process.region("pthread_mutex_lock", RegionKind::lock_wait);
    process.thread(0).call(600, 1000, lock, format::SyncObject{0x40, 0});
    SyntheticStream& helper = process.thread(1);
    helper.call(10, 20, process.region("sem_wait", RegionKind::other_wait));
    const uint64_t cpu_time = 0;
    helper.add(1000, format::CounterTotals{{&cpu_time, 1}});
  }
  const json finding = folder.report()["findings"][0];
  CHECK(finding["kind"] == "lock_contention");
  CHECK(near(finding["percent"], 40));
  CHECK(contains(folder.print().out, "2  1.00 us   60.0%  40.0%"));
}

TEST_CASE("the report stays short and small at any scale") {
  const Folder ranks, threads;
  write_ring(ranks.path, 4096, 2);
  write_short_threads(threads.path, 100'000);
  for (const auto& [folder, title] :
       {std::pair(&ranks, "4,096 ranks on 64 hosts"), std::pair(&threads, "100,001 threads")}) {
    const Result result = run_ok({{"sh", "-c", R"(ulimit -n 64; exec "$0" report "$1")",
                                   staged_bin("monitor-trace"), folder->path}});
    INFO(result);
    CHECK(contains(result.out, title));
    CHECK(lines_of(result.out).size() <= 80);
    for (const std::string& line : lines_of(result.out)) CHECK(line.size() <= 100);
  }
}

TEST_CASE("a program's path may hold spaces") {
  const auto [command, name] =
      GENERATE(table<std::string, std::string>({{"./my solver in put", "my solver"},
                                                {"/a b/my solver", "my solver"},
                                                {"../a b/my solver x", "my solver"},
                                                {"link to my solver", "link"}}));
  const Folder folder;
  {
    SyntheticProcess process({.folder = folder.path, .command = command, .killed = true});
    process.definitions().fact(format::ModuleLoad{.path = "/a b/my solver"});
    process.thread(0);
  }
  CHECK(has_note(folder.report(), ": " + name + " (pid 1000)"));
}

TEST_CASE("diff compares two folders, or the last two runs of one") {
  const Folder a, b;
  write_ring(a.path, 2, 10);
  write_ring(b.path, 2, 20);
  const json diff = json::parse(monitor_trace({"diff", a.path, b.path, "--json"}).out);
  CHECK(diff["regions"][0]["name"] == "compute");
  CHECK(diff["regions"][0]["a"]["self_ns"] == 2'500'000);
  CHECK(diff["regions"][0]["b"]["self_ns"] == 5'000'000);
  CHECK(diff["totals"]["messages"] == json{{"a", 20}, {"b", 40}});
  CHECK(contains(monitor_trace({"diff", a.path, b.path}).out, "B takes 58.5% more time than A"));

  CHECK(contains(monitor_trace({"diff", a.path}).err, "no run before"));
  write_ring_rank(
      {.folder = a.path, .key = "2", .rank = 0, .world_size = 1, .clock_error_ns = 1000}, 5);
  CHECK(contains(monitor_trace({"diff", a.path}).out, "less time than A"));
}

}  // namespace
}  // namespace lifeline::test
