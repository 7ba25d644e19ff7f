// Whatever runs out, the program is unharmed, and recorded + lost = emitted.

#include "tests/recorder/recorder.hpp"

using namespace lifeline::test;

namespace {

constexpr long flood_events = 1'000'000;

Command limited(const std::string& limit, const Command& command) {
  return command.under({"sh", "-c", "ulimit " + limit + " && exec \"$@\"", "sh"});
}

void check_some_lost(const nlohmann::json& report) {
  CHECK(number(report, "lost") > 0);
  CHECK(number(report, "events") + number(report, "lost") == flood_events);
}

}  // namespace

TEST_CASE("the size cap holds") {
  const Recording trace(own("flood"), {"--max-size", "1M", "--sources", "regions"});
  require_success(trace.result);
  check_some_lost(trace.report);
  CHECK(bytes_under(trace.folder) <= 1 << 20);
  CHECK(number(trace.report, "events") > 100'000);
}

TEST_CASE("a limit on file sizes kills nothing") {
  const Recording trace(limited("-f " + std::string(GENERATE("1", "20", "1000")), own("flood")),
                        only_regions);
  require_success(trace.result);
  check_some_lost(trace.report);
}

TEST_CASE("a process that can write nothing runs on, and says so") {
  const Recording trace(limited("-f 0", own("flood")));
  require_success(trace.result);
  CHECK(contains(trace.result.err, "runs untraced"));
}

TEST_CASE("recording goes on when a full disk has room again") {
  const TempFolder folder;
  const Arguments unshare{program_or_skip("unshare"), "-rm", "sh", "-ec"};
  const std::string mount = "mkdir -p disk; mount -t tmpfs -o size=4m none disk; ";
  if (!run(Command{{mount}}.under(unshare)).ok()) skip("no file system can be mounted here");

  Command command = record({"-o", "disk/trace", "--sources", "regions"});
  command = own("flood", {": > disk/filler; sleep 0.1"}).under(command.argv);
  command =
      command
          .under(
              {mount + "head -c 3500000 /dev/zero > disk/filler; \"$@\"; cp -r disk/trace .", "sh"})
          .under(unshare);
  command.folder = folder.path();
  require_success(run(command));
  const auto report = report_of(folder / "trace");
  check_some_lost(report);
  CHECK(number(report, "events") > flood_events / 2);
}

TEST_CASE("the trace folder may be removed") {
  require_success(run(own("flood", {"rm -r trace"}).under(record({"-o", "trace"}).argv)));
}

TEST_CASE("the program may close and replace every descriptor, under any limit") {
  const Recording trace(limited("-Sn " + std::string(GENERATE("12", "256")), own("descriptors")));
  require_success(trace.result);
  CHECK(count(trace.report, "region") == 100000);
}

TEST_CASE("little address space is enough") {
  const Recording trace(limited("-v 24000", own("many_threads", {"10", "20"})), only_regions);
  require_success(trace.result);
  CHECK(count(trace.report, "work") == 200);
}
