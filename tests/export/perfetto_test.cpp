#include <cstdlib>
#include <protozero/pbf_reader.hpp>

#include "tests/export/support.hpp"
#include "tests/support/synthetic/workloads.hpp"

using namespace lifeline::test;

namespace {

// A message's fields by number; of a repeated one, the last.
struct Fields {
  explicit Fields(const std::string& bytes) {
    for (protozero::pbf_reader reader(bytes); reader.next();) {
      const uint32_t tag = reader.tag();
      if (reader.wire_type() == protozero::pbf_wire_type::length_delimited) {
        texts[tag] = reader.get_string();
      } else {
        const bool is_varint = reader.wire_type() == protozero::pbf_wire_type::varint;
        numbers[tag] = is_varint ? reader.get_uint64() : reader.get_fixed64();
      }
    }
  }

  std::map<uint32_t, uint64_t> numbers;
  std::map<uint32_t, std::string> texts;
};

CallCounts slices_in(const std::string& trace) {
  enum { sequence = 10, event = 11, interned = 12, categories = 1, names = 2 };
  enum { category = 3, type = 9, name = 10, begin = 1, end = 2 };
  std::map<std::vector<uint64_t>, std::string> texts;
  CallCounts counts;
  int64_t open = 0;
  for (protozero::pbf_reader packets(trace); packets.next();) {
    Fields packet(packets.get_string());
    const uint64_t id = packet.numbers.at(sequence);
    for (const auto& [table, bytes] : Fields(packet.texts[interned]).texts) {
      Fields entry(bytes);
      texts[{id, table, entry.numbers.at(1)}] = entry.texts.at(2);
    }
    Fields fields(packet.texts[event]);
    open -= fields.numbers[type] == end;
    if (fields.numbers[type] != begin) continue;
    ++open;
    const std::string& kind = texts.at({id, categories, fields.numbers.at(category)});
    if (kind != "thread" && kind != "recording")
      ++counts[texts.at({id, names, fields.numbers.at(name)})];
  }
  CHECK(open == 0);
  return counts;
}

void check_answers(const std::string& trace, const Arguments& queries, const Arguments& expected) {
  const char* folder = std::getenv("PERFETTO_UI");
  if (folder == nullptr)
    skip("PERFETTO_UI does not name a folder with Perfetto's trace_processor.wasm");
  const Arguments tool{program_or_skip("node"), source("tests/export/query_perfetto.js"), folder,
                       trace};
  CHECK(lines_of(run_ok(Command{queries}.under(tool)).out) == expected);
}

const std::string import_errors =
    "select group_concat(name) from stats where value > 0 and severity != 'info'";

}  // namespace

TEST_CASE("a Perfetto trace holds the calls that the report counts") {
  const Workspace workspace;
  const Arguments filters = prepare(workspace, GENERATE(from_range(trace_names)));
  CHECK(slices_in(read_file(workspace.export_to("out.pftrace", filters))) ==
        workspace.reported_calls(filters));
}

TEST_CASE("Perfetto's trace processor imports every call, with no error") {
  const Workspace workspace;
  const Arguments filters = prepare(workspace, GENERATE(from_range(trace_names)));
  Arguments queries{import_errors, "select count(*) from slice where dur < 0"},
      expected{"null", "0"};
  for (const auto& [name, count] : workspace.reported_calls(filters)) {
    queries.push_back("select count(*) from slice where name = '" +
                      (name == hostile_name_as_text
                           ? "' or category = 'annotation' and name like 'a\"b%"
                           : name) +
                      "'");
    expected.push_back(std::to_string(count));
  }
  check_answers(workspace.export_to("out.pftrace", filters), queries, expected);
}

TEST_CASE("Perfetto's trace processor draws each message from its send to its receive") {
  const Workspace workspace;
  write_ring(workspace.trace, 3, 5);
  const std::string flows =
      "from flow join slice a on a.id = slice_out join slice b on b.id = slice_in "
      "join slice send on send.id = a.parent_id join slice receive on receive.id = b.parent_id ";
  check_answers(workspace.export_to("out.pftrace"),
                {"select count(*) " + flows +
                     "where send.name = 'MPI_Send' and receive.name = 'MPI_Recv' and a.ts <= b.ts",
                 "select sum(extract_arg(a.arg_set_id, 'debug.bytes')) " + flows,
                 "select sum(dur) from slice where name = 'compute'",
                 "select group_concat(name) from process where pid != 0"},
                {"15", "15000", "1750000", "rank 0,rank 1,rank 2"});
}

TEST_CASE("Perfetto's trace processor sees threads, counters and samples, on each host apart") {
  const Workspace workspace;
  write_mixture(workspace.trace);
  const std::string points =
      "select group_concat(distinct ts || '=' || cast(value as int)) from counter "
      "join counter_track track on track.id = track_id where name = ";
  check_answers(
      workspace.export_to("out.pftrace"),
      {"select count(distinct upid) || ' ' || count(*) from thread where tid != 0",
       "select count(*) from flow", points + "'PAPI_TOT_INS'", points + "'residual'",
       "select count(*) from slice where category = 'sample'",
       "select sum(dur) from slice where name = 'paused'",
       "select max(name) from slice where ts = 2000 and dur = 1000",
       "select extract_arg(arg_set_id, 'debug.object') from slice where ts = 4000"},
      {"2 4", "2", "1000=100,9000=700", "4000=-5", "4", "600", hostile_name_as_text, "20480"});
}
