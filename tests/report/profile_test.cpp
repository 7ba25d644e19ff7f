#include "tests/report/fixture.hpp"

namespace lifeline::test {
namespace {

// {count, total, self}
json figures(const json& report, const std::string& name) {
  const json& region = region_named(report, name);
  return {region["count"], region["total_ns"], region["self_ns"]};
}

// Reports on one thread that lives for 1,000 ns.
template <class Fill>
json report_on(Fill fill, const Arguments& options = {}) {
  const Folder folder;
  {
    SyntheticProcess process({.folder = folder.path});
    SyntheticStream& thread = process.thread(0);
    fill(process, thread);
    thread.end_thread(1000);
  }
  return folder.report(options);
}

void nested(SyntheticProcess& process, SyntheticStream& thread) {
  thread.enter(100, process.region("outer"));
  thread.call(200, 300, process.region("inner"));
  thread.call(500, 700, process.region("inner"));
  thread.leave(900, process.region("outer"));
}

TEST_CASE("self time leaves out the regions inside") {
  const json report = report_on(nested);
  CHECK(report["events"] == 6);
  CHECK(figures(report, "outer") == json{1, 800, 500});
  CHECK(figures(report, "inner") == json{2, 300, 300});
  CHECK(report["processes"][0]["threads"][0]["regions"].size() == 2);
  CHECK(report["causal"] == json::array());
  CHECK(report["notes"].empty());
}

TEST_CASE("a time filter cuts the regions that cross it") {
  const json report = report_on(nested, {"--from", "250ns", "--to", " 0.6 US"});
  CHECK(report["events"] == 2);
  CHECK(figures(report, "outer") == json{1, 350, 200});
  CHECK(figures(report, "inner") == json{2, 150, 150});
  CHECK(report["time"]["useful_ns"] == 350);
  CHECK(report["notes"].empty());
}

TEST_CASE("recursion adds to the total once") {
  const json report = report_on([](SyntheticProcess& process, SyntheticStream& thread) {
    thread.enter(100, process.region("f"));
    thread.call(200, 300, process.region("f"));
    thread.leave(400, process.region("f"));
  });
  CHECK(figures(report, "f") == json{2, 300, 300});
}

TEST_CASE("a longjmp ends the functions that it leaves, and annotations may overlap") {
  const json report = report_on([](SyntheticProcess& process, SyntheticStream& thread) {
    thread.leave(50, process.region("begun before a fork"));
    thread.enter(100, process.region("catcher", RegionKind::function));
    thread.enter(150, process.region("jumper", RegionKind::function));
    thread.leave(200, process.region("catcher"));
    thread.enter(300, process.region("a"));
    thread.enter(400, process.region("b"));
    thread.leave(500, process.region("a"));
    thread.leave(700, process.region("b"));
  });
  CHECK(figures(report, "jumper") == json{1, 50, 50});
  CHECK(figures(report, "a") == json{1, 200, 100});
  CHECK(figures(report, "b") == json{1, 300, 300});
  CHECK(report["regions"].size() == 4);
  CHECK(report["notes"].empty());
}

TEST_CASE("counters go to the region whose enter and leave they frame") {
  const json report = report_on([](SyntheticProcess& process, SyntheticStream& thread) {
    process.definitions().fact(format::CounterDefinition{3, 1, "PAPI_TOT_INS"});
    const uint64_t readings[] = {10, 20, 50, 100}, totals[] = {7, 8, 9, 200};
    thread.enter(100, process.region("a"));
    thread.fact(format::CountersAtEnter{{&readings[0], 1}});
    thread.enter(200, process.region("b"));
    thread.fact(format::CountersAtEnter{{&readings[1], 1}});
    thread.fact(format::CountersAtLeave{{&readings[2], 1}});
    thread.leave(300, process.region("a"));
    thread.fact(format::CountersAtLeave{{&readings[3], 1}});
    thread.leave(400, process.region("b"));
    thread.fact(format::CounterTotals{{totals, 4}});
  });
  CHECK(region_named(report, "a")["counters"] == json{{"PAPI_TOT_INS", 40}});
  CHECK(region_named(report, "b")["counters"] == json{{"PAPI_TOT_INS", 80}});
  CHECK(report["processes"][0]["threads"][0]["counters"] ==
        json{{"cpu-time", 7}, {"page-faults", 8}, {"context-switches", 9}, {"PAPI_TOT_INS", 200}});
}

TEST_CASE("one reading serves all the functions that a longjmp ends, and no later one") {
  const json report = report_on([](SyntheticProcess& process, SyntheticStream& thread) {
    process.definitions().fact(format::CounterDefinition{3, 1, "n"});
    uint64_t reading = 0;
    for (const char* name : {"unread", "catcher", "jumper"}) {
      thread.enter(100, process.region(name, RegionKind::function));
      thread.fact(format::CountersAtEnter{{&(reading += 10), 1}});
    }
    thread.fact(format::CountersAtLeave{{&(reading += 10), 1}});
    thread.leave(200, process.region("catcher"));
    thread.leave(300, process.region("unread"));
  });
  CHECK(region_named(report, "jumper")["counters"] == json{{"n", 10}});
  CHECK(region_named(report, "catcher")["counters"] == json{{"n", 20}});
  CHECK(region_named(report, "unread")["counters"].empty());
}

TEST_CASE("a thread's time divides by what it waited for") {
  const json report = report_on([](SyntheticProcess& process, SyntheticStream& thread) {
    const auto lock = process.region("pthread_mutex_lock", RegionKind::lock_wait);
    thread.enter(0, process.region("MPI_Wait", RegionKind::mpi_point_to_point));
    thread.call(10, 20, lock, format::SyncObject{0x10, 0});
    thread.leave(100, process.region("MPI_Wait"));
    thread.call(100, 130, lock, format::SyncObject{0x20, 0});
    thread.enter(200, process.region("omp barrier", RegionKind::openmp_wait));
    thread.call(210, 260, process.region("omp task", RegionKind::openmp_work));
    thread.leave(300, process.region("omp barrier"));
    thread.call(300, 400, process.region("MPI_Test", RegionKind::mpi_poll),
                format::FailedPolls{9, 40 * SyntheticStream::ticks_per_ns});
    thread.call(400, 405, process.region("sem_wait", RegionKind::other_wait),
                format::SyncObject{0x30, 0});
    process.definitions().add(500, format::Recording{0});
    process.definitions().add(600, format::Recording{1});
  });
  CHECK(report["time"] == json{{"useful_ns", 675},
                               {"mpi_ns", 140},
                               {"openmp_wait_ns", 50},
                               {"lock_wait_ns", 30},
                               {"other_wait_ns", 5},
                               {"paused_ns", 100}});
  CHECK(figures(report, "MPI_Test") == json{9, 40, 40});
  REQUIRE(report["locks"].size() == 1);
  CHECK(report["locks"][0]["address"] == "0x20");
  CHECK(report["waits"][0]["sites"][0]["call"] == "sem_wait");
}

TEST_CASE("values are summarised by name") {
  const json report = report_on([](SyntheticProcess& process, SyntheticStream& thread) {
    for (const int value : {4, -2, 7})
      thread.add(10, format::Value{process.region("n", RegionKind::label), value});
  });
  CHECK(report["values"][0] ==
        json{{"name", "n"}, {"count", 3}, {"min", -2}, {"max", 7}, {"sum", 9}});
}

TEST_CASE("loss, a kill and unfinished regions are stated") {
  const Folder folder;
  {
    SyntheticProcess process({.folder = folder.path, .lost = 12, .killed = true});
    process.thread(0).enter(100, process.region("stuck"));
    process.thread(1).call(200, 900, process.region("done"));
  }
  const json report = folder.report();
  CHECK(report["lost"] == 12);
  CHECK(figures(report, "stuck") == json{1, 800, 800});
  CHECK(region_named(report, "stuck")["unfinished"] == 1);
  const std::string text = folder.print().out;
  for (const char* part : {"Lost 12 events (the size cap", "Killed", "Unfinished"})
    CHECK(contains(text, part));
}

TEST_CASE("an empty result says why") {
  CHECK(has_note(report_on([](auto&, auto&) {}), "--sample"));
  CHECK(has_note(
      report_on([](auto& process, auto&) { process.definitions().fact(format::Recording{0}); }),
      "recording was off"));
  CHECK(has_note(report_on(nested, {"--from", "950ns"}), "filters"));
}

TEST_CASE("filters take lists as people type them, and refuse what selects nothing") {
  const Folder folder;
  write_ring(folder.path, 6, 1);
  const json clean = folder.report({"--rank", "0,2,3,4"});
  CHECK(clean["processes"].size() == 4);
  CHECK(folder.report({"--rank", " 0; 2 - 4,, "}) == clean);
  CHECK(folder.report({"--rank", "2-4", "--rank", "0", "--thread", "0"}) == clean);
  for (const char* wrong : {"4-2", "-1", "1,-2", "one", "1-"})
    CHECK(contains(folder.refusal({"--rank", wrong}), "--rank takes"));
  CHECK(contains(folder.refusal({"--rank", "6"}), "no process"));
  CHECK(contains(folder.refusal({"--thread", "1"}), "no thread"));
  CHECK(contains(folder.refusal({"--from", "1h"}), "past the end"));
  CHECK(contains(folder.refusal({"--from", "soon"}), "--from takes"));
  CHECK(contains(folder.refusal({"--from", "2ms", "--to", "1ms"}), "later"));
}

}  // namespace
}  // namespace lifeline::test
