#include <csignal>
#include <filesystem>
#include <random>
#include <thread>

#include "tests/export/support.hpp"
#include "tests/support/synthetic/workloads.hpp"
#include "tools/monitor-trace/export/output/byte_buffer.hpp"

using namespace lifeline::test;
namespace fs = std::filesystem;

namespace {

Arguments outputs() {
  Arguments names{"out.html", "out.jsonl", "out.pftrace", "out.prv"};
  if (with_otf2) names.emplace_back("out.otf2");
  return names;
}

std::map<std::string, std::string> contents_under(const std::string& folder) {
  std::map<std::string, std::string> contents;
  for (const std::string& path : files_under(folder)) contents[path] = read_file(path);
  return contents;
}

void check_refused(const Command& command, const std::string& reason) {
  const Result result = run(command);
  INFO(result);
  CHECK(result.exit_code == 125);
  CHECK(contains(result.err, reason));
}

}  // namespace

TEST_CASE("a format may be typed loosely, and a wrong one gets the list") {
  const Workspace workspace;
  write_ring(workspace.trace, 2, 1);
  const std::string clean = run_ok(workspace.command({"--format", "jsonl"})).out;
  CHECK(run_ok(workspace.command({"--format", " JSONL ", "-o", "-"})).out == clean);
  CHECK(run_ok(workspace.command({"--format=jsonl", "-o", "/dev/stdout"})).out == clean);
  CHECK(read_file(workspace.export_to("A B.JSONL")) == clean);
  CHECK(run_ok(workspace.command({"--format", ".jsonl"})).out == clean);
  check_refused(workspace.command({"--format", "chrome"}), "perfetto");
  check_refused(workspace.command({"-o", "out.txt"}), "--format");
  check_refused(workspace.command({"-o", "x.prv", "--rows", "some"}), "auto, threads or shared");
  check_refused(workspace.command({"--format", "paraver"}), "-o");
  check_refused(workspace.command({"-o", "missing/x.html"}), "cannot write in the folder missing");
  check_refused(workspace.command({"--format", "html", "-o", "trace"}), "names a folder");
  check_refused(workspace.command({"-o", "x.pftrace", "--thread", "7"}), "select no thread");
  CHECK(names_in(workspace.folder.path()) == Arguments{"A B.JSONL", "trace"});
}

TEST_CASE("a suffix may be in capitals, or the format's other one") {
  const Workspace workspace;
  write_ring(workspace.trace, 2, 1);
  for (const char* name : {"a.PRV", "b.htm", "c.perfetto-trace"}) workspace.export_to(name);
  CHECK(names_in(workspace.folder.path()) ==
        Arguments{"a.pcf", "a.prv", "a.row", "b.htm", "c.perfetto-trace", "trace"});
}

TEST_CASE("numbers of every length are written as the standard library writes them") {
  std::mt19937_64 random(1);
  lifeline::exports::ByteBuffer out;
  std::string expected;
  const auto add = [&](auto number) {
    out.add(number, ' ');
    expected += std::to_string(number) + ' ';
  };
  for (uint64_t power = 1, digits = 1; digits <= 20; ++digits, power *= 10)
    add(power - 1), add(power);
  for (int i = 0; i < 20'000; ++i) {
    add(random() >> i % 64);
    add(static_cast<int64_t>(random()) >> i % 64);
  }
  add(INT64_MIN);
  add(UINT64_MAX);
  CHECK((out.view() == expected));
}

TEST_CASE("an export replaces an earlier one") {
  const std::string output = GENERATE(from_range(outputs()));
  const Workspace workspace;
  write_ring(workspace.trace, 4, 50);
  workspace.export_to(output);
  const auto before = bytes_under(workspace.folder.path());
  workspace.export_to(output, {"--rank", "0"});
  CHECK(bytes_under(workspace.folder.path()) < before);
  CHECK(!fs::exists(workspace.folder / "out/1.evt"));
}

TEST_CASE("an export replaces nothing else") {
  const auto [output, in_the_way] =
      GENERATE(table<std::string, std::string>({{"out.html", "out.html"},
                                                {"out.jsonl", "out.jsonl"},
                                                {"out.pftrace", "out.pftrace"},
                                                {"out.prv", "out.prv"},
                                                {"out.prv", "out.pcf"},
                                                {"out.prv", "out.row"},
                                                {"out.otf2", "out.otf2"},
                                                {"out.otf2", "out.def"},
                                                {"out.otf2", "out/notes.txt"}}));
  const Workspace workspace;
  write_ring(workspace.trace, 2, 1);
  const bool after_an_export = GENERATE(false, true);
  if (after_an_export && in_the_way != "out.def" && (with_otf2 || output != "out.otf2"))
    workspace.export_to(output);
  write_file(workspace.folder / in_the_way, "monitor-trace export is in my notes\n");
  const auto before = contents_under(workspace.folder.path());
  check_refused(workspace.command({"-o", output}), "is not an earlier export");
  CHECK(contents_under(workspace.folder.path()) == before);
}

TEST_CASE("an export goes through a link, and keeps the old file's permissions") {
  const Workspace workspace;
  write_ring(workspace.trace, 2, 1);
  const std::string target = workspace.folder / "private";
  write_file(target, "");
  fs::permissions(target, fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("private", workspace.folder / "link.jsonl");
  CHECK(fs::is_symlink(workspace.export_to("link.jsonl")));
  CHECK(contains(read_file(target), "MPI_Send"));
  CHECK(fs::status(target).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
}

TEST_CASE("an export that runs out of room leaves the earlier one as it was") {
  const std::string output = GENERATE(from_range(outputs()));
  const uint64_t events = GENERATE(20'000, 1'000'000);
  const Workspace workspace;
  write_calls(workspace.trace, events);
  workspace.export_to(output, {"--to", "1us"});
  const auto before = contents_under(workspace.folder.path());
  const auto names = names_in(workspace.folder.path());
  check_refused(
      workspace.command({"-o", output}).under({"sh", "-c", R"(ulimit -f 16; exec "$@")", "sh"}),
      "cannot write");
  CHECK((contents_under(workspace.folder.path()) == before));
  CHECK(names_in(workspace.folder.path()) == names);
}

TEST_CASE("an interrupted export leaves nothing behind") {
  const Workspace workspace;
  write_calls(workspace.trace, 3'000'000);
  Process process(workspace.command({"-o", "out.jsonl"}));
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(3);
  while (names_in(workspace.folder.path()).size() == 1 &&
         std::chrono::steady_clock::now() < deadline) {
    std::this_thread::yield();
  }
  process.signal_group(SIGTERM);
  const Result result = process.wait();
  const Arguments names = names_in(workspace.folder.path());
  // A very busy machine may let it finish first.
  if (names.size() == 2) {
    CHECK(count_of(read_file(workspace.folder / "out.jsonl"), "\"thread_end\"") == 1);
  } else {
    CHECK(result.signal == SIGTERM);
    CHECK(names == Arguments{"trace"});
  }
}

TEST_CASE("a damaged trace is exported as far as it is whole") {
  const Workspace workspace;
  write_mixture(workspace.trace);
  write_ring_rank({.folder = workspace.trace, .rank = 0, .world_size = 1, .block_words = 256}, 40);
  const auto whole = contents_under(workspace.trace);
  std::mt19937 random(5);
  for (int round = 0; round < 25; ++round) {
    for (auto [path, bytes] : whole) {
      const size_t header = 64;
      for (int i = 0; i < 8; ++i)
        bytes[header + random() % (bytes.size() - header)] = static_cast<char>(random());
      write_file(path, bytes);
    }
    for (const std::string& output : outputs()) {
      const Result result = run(workspace.command({"-o", output}));
      INFO("round " << round << ": " << result);
      CHECK(result.ok());
    }
  }
}
