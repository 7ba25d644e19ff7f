#include <unistd.h>

#include <algorithm>

#include "tests/export/support.hpp"
#include "tests/support/synthetic/workloads.hpp"
#include "tests/support/trace.hpp"

using namespace lifeline::test;
using nlohmann::json;

namespace {

json json_in_element(const std::string& page, const std::string& id) {
  const size_t element = page.find("<script id=\"" + id + '"');
  REQUIRE(element != std::string::npos);
  const size_t begin = page.find('>', element) + 1;
  return json::parse(page.substr(begin, page.find("</script>", begin) - begin));
}

// What probe.js saw in Chromium, which can reach no host.
json probe(const Workspace& workspace) {
  Arguments browser{program_or_skip("chromium"),
                    "--headless",
                    "--disable-gpu",
                    "--disable-quic",
                    "--no-first-run",
                    "--disable-background-networking",
                    "--disable-component-update",
                    "--disable-sync",
                    "--disable-dev-shm-usage",
                    "--host-resolver-rules=MAP * ~NOTFOUND",
                    "--enable-logging=stderr",
                    "--force-prefers-reduced-motion",
                    "--window-size=1300,900",
                    "--user-data-dir=" + workspace.folder / "profile",
                    "--dump-dom"};
  if (geteuid() == 0) browser.emplace_back("--no-sandbox");
  const std::string page = workspace.export_to("out.html");
  write_file(page, read_file(page) + "<script>" + read_file(source("tests/export/probe.js")) +
                       "</script>");
  const Result result = run_ok(Command{{"file://" + page}}.under(browser));
  INFO(result.err);
  CHECK(!contains(result.err, ":CONSOLE"));
  json seen = json_in_element(result.out, "probe");
  CHECK(seen["blank_canvases"] == 0);
  CHECK(seen["nonsense"] == false);
  CHECK(seen["theme_changes"] == true);
  return seen;
}

// Of the calls that the timeline holds, merged or not.
uint64_t calls_in(const json& timeline) {
  uint64_t calls = 0;
  for (const json& row : timeline["rows"]) {
    for (const json& lane : row["calls"]) {
      for (size_t i = 3; i < lane.size(); i += 5) calls += std::abs(lane[i].get<int64_t>());
    }
  }
  return calls;
}

}  // namespace

TEST_CASE("the page shows an MPI job's findings, efficiency, tables and messages") {
  const Workspace workspace;
  write_ring(workspace.trace, 4, 100);
  const json seen = probe(workspace), report = report_of(workspace.trace);
  CHECK(seen["sections"] ==
        json{"Findings", "Efficiency", "Timeline", "Regions", "Messages", "Threads"});
  CHECK(seen["findings"].at(0) == report["findings"].at(0)["text"]);
  CHECK(seen["efficiency"].at(1) == "75.0%");
  CHECK(seen["by_self"].at(0) == "compute");
  CHECK(seen["by_name"] ==
        json{"compute", "MPI_Allreduce", "MPI_Finalize", "MPI_Init", "MPI_Recv", "MPI_Send"});
  CHECK(seen["matrix_tips"].at(0) == json{"From rank 0 to rank 1", "100 kB in 100 messages"});
}

TEST_CASE("the timeline zooms, and names stay text") {
  const Workspace workspace;
  write_mixture(workspace.trace);
  const json seen = probe(workspace);
  CHECK(seen["views"] == json{"10.0 µs in view", "5.00 µs in view", "4.00 µs in view",
                              "10.0 µs in view", "10.0 µs in view"});
  CHECK(seen["activity_tip"].at(2) == "Useful work 100%");
  CHECK(seen["call_tip"] == json{"solve", "8.00 µs from 1.0 µs"});
  CHECK(seen["flame_tips"].at(0).at(1) == "Total 2.00 µs (100.0%)");
  CHECK(seen["by_name"].at(0) == hostile_name_as_text);
  CHECK(seen["images"] == 0);
  CHECK(seen["title"] != "hit");
}

TEST_CASE("the page works with more rows than it can draw") {
  const Workspace workspace;
  write_ring(workspace.trace, 300, 20);
  const json seen = probe(workspace);
  CHECK(seen["activity_tip"].at(0) == "rank 0, main +2");
}

TEST_CASE("a thread that sleeps in an untraced call is not drawn as work") {
  const int rank = GENERATE(-1, 0);
  const Workspace workspace;
  write_sleeper(workspace.trace, rank);
  const json timeline =
      json_in_element(read_file(workspace.export_to("out.html")), "data")["timeline"];
  const int64_t all_other_waiting = 64 * 65 * 65 * 65 * 65;
  CHECK(timeline["helpers"] == rank + 1);
  CHECK(timeline["rows"].back()["activity"] ==
        json{0, 1'000'000, rank == 0 ? 64 : all_other_waiting});
}

TEST_CASE("the page plots a causal run's curve for each goal") {
  namespace format = lifeline::format;
  const Workspace workspace;
  {
    SyntheticProcess process({.folder = workspace.trace});
    const uint64_t label = process.region("job", format::RegionKind::label);
    process.thread(0);
    process.definitions().add(0, format::CausalBegin{});
    for (const uint64_t speedup : {0, 20, 0}) {
      const uint64_t ns = 1000 - 5 * speedup;
      const uint64_t visits[] = {label, 0, 10, 0, label, 1, 10, ns / 2};
      process.definitions().add(
          0, format::Experiment{
                 1, format::LocationKind::function, "hot", speedup, ns, 0, 100, {visits, 8}});
    }
  }
  json seen = probe(workspace);
  std::sort(seen["curves"].begin(), seen["curves"].end());
  CHECK(seen["curves"] == json::array({"The latency of job", "The throughput of job"}));
  CHECK(seen["curve_tips"].at(0).at(0) == "20% faster here gains 10.0%");
}

TEST_CASE("the page says why a run has no events") {
  const Workspace workspace;
  SyntheticProcess({.folder = workspace.trace}).thread(0).end_thread(1000);
  const json seen = probe(workspace);
  CHECK(seen["sections"] == json{"Findings", "Efficiency", "Timeline", "Threads"});
  CHECK(json_in_element(read_file(workspace.folder / "out.html"), "data")["report"]["notes"] ==
        report_of(workspace.trace)["notes"]);
}

TEST_CASE("the timeline accounts for every call, in a page of bounded size") {
  const uint64_t events = GENERATE(1000, 3'000'000);
  const Workspace workspace;
  write_calls(workspace.trace, events, 2);
  const std::string page = read_file(workspace.export_to("out.html"));
  const json timeline = json_in_element(page, "data")["timeline"];
  CHECK(calls_in(timeline) == events / 2);
  CHECK((timeline["grain_ns"] == 0) == (events == 1000));
  CHECK(page.size() < 2'000'000);
}

TEST_CASE("the page's size does not follow the number or length of names") {
  const Workspace workspace;
  {
    SyntheticProcess process({.folder = workspace.trace});
    SyntheticStream& thread = process.thread(0);
    for (uint64_t i = 0; i < 20'000; ++i) {
      thread.call(i * 100, i * 100 + 50, process.region(std::to_string(i) + std::string(500, '<')));
    }
  }
  CHECK(read_file(workspace.export_to("out.html")).size() < 4'000'000);
}
