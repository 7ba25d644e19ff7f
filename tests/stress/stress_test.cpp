// STRESS_PROGRAMS and STRESS_FIRST_SEED make these longer, or repeat one seed.
#include <sys/stat.h>
#include <sys/wait.h>

#include <cstring>

#include "tests/core/monitored.hpp"
#include "tests/programs/stress/chaos.h"
#include "tests/support/trace.hpp"

using namespace lifeline::test;

namespace {

long setting(const char* name, long otherwise) {
  const char* value = getenv(name);
  return value != nullptr ? std::stol(value) : otherwise;
}

class RandomProgram {
 public:
  RandomProgram(long seed, int endings) : seed_(seed), ending_(static_cast<int>(seed % endings)) {
    write_file(tally_path_, std::string(sizeof(tally), '\0'));
    chmod(tally_path_.c_str(), 0700);
  }

  Command command() const {
    return {{program("stress/chaos"), std::to_string(seed_), std::to_string(ending_), tally_path_}};
  }

  // Checks that the program noticed nothing, and returns what it counted.
  tally check(const Result& result) const {
    INFO(result);
    REQUIRE(result.out.empty());
    REQUIRE_FALSE(contains(result.err, "monitor"));
    REQUIRE((result.status & ~WCOREFLAG) == status_after(ending_));
    tally counted{};
    memcpy(&counted, read_file(tally_path_).data(), sizeof counted);
    return counted;
  }

 private:
  long seed_;
  int ending_;
  TempFolder folder_;
  std::string tally_path_ = folder_ / "tally";
};

template <class Check>
void for_each_seed(Check check) {
  const long first = setting("STRESS_FIRST_SEED", 1);
  for (long seed = first; seed < first + setting("STRESS_PROGRAMS", 36); ++seed) {
    CAPTURE(seed);
    check(seed);
  }
}

long thread_count(const nlohmann::json& report) {
  size_t count = 0;
  for (const nlohmann::json& process : report["processes"]) count += process["threads"].size();
  return static_cast<long>(count);
}

void check_traces(const Arguments& options) {
  for_each_seed([&](long seed) {
    const RandomProgram random(seed, ending_count);
    const Recording recording(random.command(), options);
    const tally counted = random.check(recording.result);
    REQUIRE(recording.report["lost"] == 0);
    // An annotation that the end cut into may be in the trace or not.
    const long recorded = recording.region("work")["count"];
    REQUIRE(recorded >= counted.regions_done);
    REQUIRE(recorded <= counted.regions_begun);
    REQUIRE(static_cast<long>(recording.report["processes"].size()) >= counted.images);
    REQUIRE(thread_count(recording.report) >= counted.threads + counted.images);
  });
}

}  // namespace

TEST_CASE("random programs under the core: callbacks pair up") {
  for_each_seed([](long seed) {
    const RandomProgram random(seed, by_sigkill);
    const auto [result, log] = run_logged(with_clients(
        random.command(), seed % 3 == 0 ? Arguments{"logger", "pest"} : Arguments{"logger"}));
    const tally counted = random.check(result);
    const std::string broken = log.broken_promises();
    INFO(broken);
    REQUIRE(broken.empty());
    REQUIRE(log.count("at_main") <= counted.images);
  });
}

TEST_CASE("random programs under the tracer: no event is lost") {
  check_traces({"--locks", "all"});
}

TEST_CASE("random programs under the sampler: no event is lost") {
  check_traces({"--sample=10000"});
}

TEST_CASE("random programs with counters: no event is lost") {
  check_traces({"--counters", "cpu-time,page-faults"});
}

TEST_CASE("threads that have ended cost no memory, no descriptor and no file") {
  const long count = 10000;
  const Command command{{program("stress/many_threads"), std::to_string(count)}};
  CHECK(run_ok(with_clients(command, {})).out == "0 0\n");
  for (const Arguments& options : {Arguments{}, Arguments{"--sample"}}) {
    CAPTURE(options);
    const Recording recording(command, options);
    const std::vector<std::string> growth = split(recording.result.out, ' ');
    // A stream's one large tail, a stack for samples and the unwinder's cache may come late.
    CHECK(std::stol(growth.at(0)) < (options.empty() ? 64 : 1024));
    CHECK(growth.at(1) == "0\n");
    CHECK(recording.region("work")["count"] == count);
    CHECK(files_under(recording.folder).size() == 1);
  }
}
