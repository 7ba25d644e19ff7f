#include "tests/report/fixture.hpp"

namespace lifeline::test {
namespace {

TEST_CASE("OpenMP's losses divide into imbalance and serial code") {
  const Folder folder;
  {
    SyntheticProcess process({.folder = folder.path});
    const auto parallel = process.region("omp parallel", RegionKind::openmp_parallel);
    const auto share = process.region("omp share", RegionKind::openmp_work);
    const auto barrier = process.region("omp end barrier", RegionKind::openmp_wait);
    SyntheticStream& master = process.thread(0);
    master.enter(100, parallel);
    master.call(100, 900, share);
    master.leave(900, parallel);
    master.end_thread(1000);
    SyntheticStream& worker = process.thread(1, 100, 0x1000);
    worker.call(100, 300, share);
    worker.call(300, 900, barrier);
    worker.enter(900, process.region("omp idle", RegionKind::openmp_idle));
  }
  const json report = folder.report();
  CHECK(near(report["efficiency"]["openmp"]["parallel_percent"], 60));
  CHECK(report["findings"][0]["kind"] == "load_imbalance");
  CHECK(near(report["findings"][0]["percent"], 30));
  CHECK(report["findings"][1]["kind"] == "serial_code");
  CHECK(near(report["findings"][1]["percent"], 10));
  CHECK(report["notes"].empty());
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
