// Runs with far more threads than were ever alive at once.
#include "tests/report/fixture.hpp"

namespace lifeline::test {
namespace {

TEST_CASE("half a million threads take the report and the exports little memory") {
  const Folder folder;
  write_short_threads(folder.path, 500'000);
  const auto check = [&](const Arguments& arguments) {
    Result result = monitor_trace(arguments);
    INFO(result);
    CHECK(result.ok());
    CHECK(result.peak_rss_kib < 200 * 1024);
    return result;
  };
  CHECK(contains(check({"report", folder.path}).out, "500,000 x worker"));
  for (const char* format : {"html", "perfetto"})
    check({"export", folder.path, "--format", format, "-o", "/dev/null"});
  const Result unshared =
      monitor_trace({"export", folder.path, "--rows", "threads", "-o", folder.scratch / "a.prv"});
  CHECK(contains(unshared.err, "up to 100,000 threads"));
}

TEST_CASE("summed threads keep the figures, and JSON still lists each thread once") {
  const uint32_t threads = GENERATE(100, 10'100);
  const Folder folder;
  {
    SyntheticProcess process({.folder = folder.path});
    const auto task = process.region("task");
    process.thread(0);
    SyntheticStream &own = process.thread(1), &later = process.thread(1, 60);
    for (uint32_t number = 1; number <= threads; ++number) {
      const uint64_t begin = 100 * (number - 1);
      if (number > 1) own.begin_thread(begin, number);
      own.call(begin, begin + 40, task);
      own.end_thread(begin + 50, (number % 2 == 0 ? "even-" : "odd-") + std::to_string(number));
      // A destructor records after the thread has given up its stream.
      if (number > 1) later.begin_thread(begin + 60, number);
      later.call(begin + 60, begin + 70, task);
      later.end_thread(begin + 70);
    }
  }
  const json report = folder.report();
  const json& listed = report["processes"][0]["threads"];
  REQUIRE(listed.size() == threads + 1);
  CHECK(listed[threads]["number"] == threads);
  CHECK(listed[threads]["name"] == "even-" + std::to_string(threads));
  CHECK(listed[threads]["events"] == 4);
  CHECK(listed[threads]["regions"][0]["total_ns"] == 50);
  CHECK(report["events"] == 4 * threads);
  CHECK(report["time"]["useful_ns"] == 60 * threads + report["run"]["duration_ns"].get<int64_t>());
  const std::string text = folder.print().out;
  for (const char* kind : {"50 x even", "50 x odd"}) CHECK(contains(text, kind));
}

}  // namespace
}  // namespace lifeline::test
