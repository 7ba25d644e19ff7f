#include "tests/export/support.hpp"

#include "tests/support/synthetic/workloads.hpp"
#include "tests/support/trace.hpp"

namespace lifeline::test {

Command Workspace::command(const Arguments& options) const {
  return Command{.argv = options, .folder = folder.path()}.under(
      {staged_bin("monitor-trace"), "export", trace});
}

std::string Workspace::export_to(const std::string& name, const Arguments& options) const {
  Arguments all{"-o", name};
  all.insert(all.end(), options.begin(), options.end());
  const Result result = run_ok(command(all));
  INFO(result);
  CHECK((result.out + result.err).empty());
  return folder / name;
}

CallCounts Workspace::reported_calls(const Arguments& options) const {
  CallCounts counts;
  const nlohmann::json report = report_of(trace, options);
  for (const auto& region : report.at("regions")) {
    const std::string name = region.at("name");
    counts[contains(name, "EVENT_TYPE") ? hostile_name_as_text : name] +=
        region.at("count").get<uint64_t>();
  }
  REQUIRE(!counts.empty());
  return counts;
}

void write_mixture(const std::string& folder) {
  using format::RegionKind;
  for (const std::string& host : {std::string("plain"), hostile_name}) {
    SyntheticProcess process(
        {.folder = folder, .host = host == "plain" ? host : "odd\n<b>", .command = host});
    SyntheticStream& definitions = process.definitions();
    definitions.add(0, format::CounterDefinition{3, 1, "PAPI_TOT_INS"});
    definitions.add(0, format::Sampling{500, 1});
    const uint64_t before = 100, after = 700;

    SyntheticStream& main = process.thread(0);
    main.enter(1000, process.region("solve"));
    main.fact(format::CountersAtEnter{{&before, 1}});
    main.add(1100, format::ThreadCreate{1, 0});
    main.call(2000, 3000, process.region(hostile_name));
    main.add(4000, format::Value{process.region("residual", RegionKind::label), -5});
    main.add(5000, format::Progress{process.region("step", RegionKind::label)});
    main.fact(format::CountersAtLeave{{&after, 1}});
    main.leave(9000, process.region("solve"));
    main.end_thread(10'000);

    SyntheticStream& other = process.thread(1, 1200);
    other.add(2000, format::Sample{.weight_ns = 500, .address = 0x1000});
    other.add(2500, format::Sample{.weight_ns = 500, .address = 0x1000});
    other.call(4000, 6000, process.region("pthread_mutex_lock", RegionKind::lock_wait),
               format::SyncObject{0x5000, 0x2000});
    other.enter(7000, process.region("never left"));
    other.end_thread(8000, host);

    definitions.add(9500, format::Recording{0});
    definitions.add(9800, format::Recording{1});
  }
}

void write_sleeper(const std::string& folder, int rank) {
  SyntheticProcess process({.folder = folder, .rank = rank, .world_size = rank < 0 ? -1 : 1});
  for (const uint32_t number : {0, 1}) {
    SyntheticStream& thread = process.thread(number);
    const uint64_t cpu_time = number == 0 ? 1'000'000 : 1000;
    thread.add(1'000'000, format::CounterTotals{{&cpu_time, 1}});
    thread.end_thread(1'000'000);
  }
}

Arguments prepare(const Workspace& workspace, const std::string& name) {
  if (name == "mixture") {
    write_mixture(workspace.trace);
  } else if (name == "short threads") {
    write_short_threads(workspace.trace, 200);
  } else if (name == "recorded") {
    run_ok({{staged_bin("monitor-trace"), "record", "-o", workspace.trace, "--",
             program("export/export-workers")}});
  } else {
    write_ring(workspace.trace, 40, 10);
  }
  if (name != "part of a ring") return {};
  return {"--rank", "2-5,39", "--from", "1.2ms", "--to", "2.0501ms"};
}

}  // namespace lifeline::test
