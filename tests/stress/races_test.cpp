// STRESS_ROUNDS makes this longer.
#include <filesystem>

#include "tests/core/monitored.hpp"
#include "tests/support/trace.hpp"

using namespace lifeline::test;

namespace {

Result run_sanitized(const Arguments& arguments, const TempFolder& trace) {
  const std::string races = program("stress/races");
  if (!std::filesystem::exists(races)) skip("it needs a build with GCC's ThreadSanitizer");
  // Older sanitizers cannot lay out their memory under the address randomisation of newer kernels.
  const Arguments launcher{program_or_skip("setarch"), "-R", races};
  Result result = run(Command{arguments, {{"MONITOR_TRACE_OUTPUT", trace.path()}}}.under(launcher));
  if (result.exit_code == 77 || result.err.starts_with("setarch:") ||
      result.err.starts_with("FATAL: ThreadSanitizer")) {
    skip("ThreadSanitizer cannot run here: " + result.err);
  }
  return result;
}

}  // namespace

TEST_CASE("ThreadSanitizer finds no race in the registry, the shootdown and the recorder") {
  const TempFolder trace;
  const char* rounds = getenv("STRESS_ROUNDS");
  const Result result = run_sanitized({rounds != nullptr ? rounds : "40"}, trace);
  INFO(result);
  REQUIRE(result.ok());
  CHECK_FALSE(contains(result.err, "ThreadSanitizer"));
  const nlohmann::json report = report_of(trace.path());
  long recorded = 0;
  for (const nlohmann::json& region : report["regions"]) recorded += region["count"].get<long>();
  CHECK(recorded == std::stol(result.out));
}

TEST_CASE("ThreadSanitizer finds a race that is planted in the same program") {
  const TempFolder trace;
  const Result result = run_sanitized({"1", "planted"}, trace);
  INFO(result);
  CHECK(contains(result.err, "ThreadSanitizer: data race"));
}
