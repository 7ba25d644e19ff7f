#include <cstring>
#include <random>

#include "tests/report/fixture.hpp"
#include "tests/report/fuzz/read_anything.hpp"

namespace lifeline::test {
namespace {

// A file with 400 events of "tick" after its definitions, and where their four blocks begin.
struct TickFile : Folder {
  TickFile() {
    {
      SyntheticProcess process({.folder = path});
      const format::RegionId tick = process.region("tick");
      process.definitions().flush();
      SyntheticStream& thread = process.thread(0);
      for (uint64_t i = 1; i <= 200; ++i) {
        thread.call(10 * i, 10 * i + 5, tick);
        if (i % 50 == 0) thread.flush();
      }
      file = process.path();
    }
    bytes = read_file(file);
    for (size_t at = 0;
         (at = bytes.find(std::string("CHNK\1\0\0\0", 8), at + 1)) != std::string::npos;)
      blocks.push_back(at);
  }

  json report_on(const std::string& content) const {
    write_file(file, content);
    return report();
  }

  std::string file, bytes;
  std::vector<size_t> blocks;
};

constexpr size_t header_size = sizeof(format::BlockHeader);

TEST_CASE("a truncated file yields each whole record") {
  const TickFile trace;
  const json report =
      trace.report_on(trace.bytes.substr(0, trace.blocks.at(2) + header_size + 4 * size_t{10} + 3));
  CHECK(report["events"] == 210);
  CHECK(has_note(report, trace.file + ": it is truncated at byte"));
  CHECK(has_note(trace.report_on(trace.bytes.substr(0, trace.blocks[2] + 9)), "truncated"));
}

TEST_CASE("a damaged block is skipped and named, and the next ones are read") {
  TickFile trace;
  SECTION("in its header") {
    trace.bytes[trace.blocks.at(1) + 9] ^= 0x40;
    const json report = trace.report_on(trace.bytes);
    CHECK(report["events"] == 300);
    CHECK(has_note(report, "skipped damaged bytes " + std::to_string(trace.blocks[1]) + " to " +
                               std::to_string(trace.blocks[2])));
  }
  SECTION("in its records") {
    std::memset(&trace.bytes[trace.blocks.at(1) + header_size + 4 * size_t{20}], 0, 8);
    const json report = trace.report_on(trace.bytes);
    CHECK(report["events"] == 320);
    CHECK(has_note(report, "skipped damaged bytes"));
  }
  SECTION("where the thread began") {
    std::memset(&trace.bytes[trace.blocks.at(0)], 0, trace.blocks.at(1) - trace.blocks[0]);
    const json report = trace.report_on(trace.bytes);
    CHECK(report["events"] == 300);
    CHECK(has_note(report, "stream 1 lacks 1 of its blocks"));
  }
  SECTION("with the definitions") {
    std::memset(&trace.bytes[sizeof(format::FileHeader)], 0, 8);
    const json report = trace.report_on(trace.bytes);
    CHECK(region_named(report, "(undefined region)")["count"] == 200);
    CHECK(has_note(report, "description of its process is missing"));
  }
}

TEST_CASE("one bad file does not hide the others") {
  const TickFile trace;
  write_file(trace.path + "/run-1/empty.trace", "");
  const json report = trace.report();
  CHECK(report["events"] == 400);
  CHECK(has_note(report, "empty.trace: skipped"));
}

TEST_CASE("names stay text") {
  const Folder folder;
  const std::string name = "a\"b\\ <i>{}\n\x1b[2J\x7f\xc2\x9b \xff é";
  {
    SyntheticProcess process({.folder = folder.path, .command = name});
    process.thread(0).call(0, 10, process.region(name));
  }
  CHECK(folder.report()["regions"][0]["name"] == "a\"b\\ <i>{}\n\x1b[2J\x7f\xc2\x9b \ufffd é");
  for (const Result& result :
       {folder.print(), monitor_trace({"diff", folder.path, folder.path, "--run-a", "1"})}) {
    CHECK(contains(result.out, "a\"b\\ <i>{}\\n\\u001b[2J\\u007f\\u009b \ufffd é"));
    CHECK(result.out.find_first_of("\x1b\x7f\x9b\xff") == std::string::npos);
  }
}

TEST_CASE("random damage is survived") {
  const Folder folder;
  write_ring(folder.path, 2, 5);
  std::string whole;
  for (const std::string& file : files_under(folder.path)) whole += read_file(file);
  std::mt19937 random(1);
  size_t reports = 0;
  for (int round = 0; round < 500; ++round) {
    std::string bytes = whole;
    for (unsigned flips = 1 + random() % 20; flips != 0; --flips)
      bytes[random() % bytes.size()] = static_cast<char>(random());
    reports += read_anything(bytes, folder.scratch / "damaged");
  }
  CHECK(reports > 450);
}

}  // namespace
}  // namespace lifeline::test
