#include "tests/export/support.hpp"
#include "tests/support/synthetic/workloads.hpp"

using namespace lifeline::test;

namespace {

// What otf2-print shows, with single spaces. It may have no complaint.
Arguments printed(const Workspace& workspace, const Arguments& filters = {}) {
  if (!with_otf2) skip("this build has no OTF2 export");
  const std::string tool = program_or_skip("otf2-print");
  const Result result =
      run({{tool, "--warnings-as-errors", "--show-all", workspace.export_to("out.otf2", filters)}});
  INFO(result.err);
  CHECK(result.err.empty());
  REQUIRE(result.ok());
  CHECK(!contains(result.out, "INVALID"));
  Arguments lines = lines_of(result.out);
  for (std::string& line : lines) line = join(split(line, ' '), " ");
  return lines;
}

size_t count_lines(const Arguments& lines, const std::string& start, const std::string& part = "") {
  size_t count = 0;
  for (const std::string& line : lines) count += line.starts_with(start) && contains(line, part);
  return count;
}

}  // namespace

TEST_CASE("otf2-print reads the calls that the report counts") {
  const Workspace workspace;
  const Arguments filters = prepare(workspace, GENERATE(from_range(trace_names)));
  const Arguments lines = printed(workspace, filters);
  for (const char* type : {"ENTER ", "LEAVE "}) {
    CallCounts counts;
    for (const std::string& line : lines) {
      const size_t name = line.find('"') + 1;
      if (line.starts_with(type)) ++counts[line.substr(name, line.rfind('"') - name)];
    }
    CHECK(counts == workspace.reported_calls(filters));
  }
}

TEST_CASE("otf2-print reads messages and collectives") {
  const Workspace workspace;
  write_ring(workspace.trace, 3, 5);
  const Arguments lines = printed(workspace);
  CHECK(count_lines(lines, "MPI_SEND ", "Tag: 7, Length: 1000") == 15);
  CHECK(count_lines(lines, "MPI_RECV ", "Tag: 7, Length: 1000") == 15);
  CHECK(count_lines(lines, "MPI_SEND 2 1150000 Receiver: 0 (\"main\" <0>)", "MPI_COMM_WORLD") == 1);
  CHECK(count_lines(lines, "MPI_RECV 0 1152000 Sender: 2 (\"main\" <2>)") == 1);
  CHECK(count_lines(lines, "MPI_COLLECTIVE_BEGIN ") == 15);
  CHECK(count_lines(lines, "MPI_COLLECTIVE_END ", "ALLREDUCE") == 15);
}

TEST_CASE("otf2-print reads threads, counters, values and samples") {
  const Workspace workspace;
  write_mixture(workspace.trace);
  const Arguments lines = printed(workspace);
  CHECK(count_lines(lines, "THREAD_CREATE 0 1100 ") == 1);
  CHECK(count_lines(lines, "THREAD_BEGIN 1 1200 ") == 1);
  CHECK(count_lines(lines, "METRIC 0 9000 ", "UINT64; 700") == 1);
  CHECK(count_lines(lines, "METRIC 0 4000 ", "INT64; -5") == 1);
  CHECK(count_lines(lines, "PARAMETER_STRING 0 5000 ", "\"step\"") == 1);
  CHECK(count_lines(lines, "CALLING_CONTEXT_SAMPLE ") == 4);
}

TEST_CASE("an OTF2 archive may be named by its folder") {
  if (!with_otf2) skip("this build has no OTF2 export");
  const Workspace workspace;
  write_ring(workspace.trace, 2, 1);
  for (const char* name : {"archive/", "archive"}) {
    CHECK(names_in(workspace.export_to(name, {"--format", "otf2"})) ==
          Arguments{"traces", "traces.def", "traces.otf2"});
  }
}
