// Benchmarks compare commands side by side in one run, so that a ratio holds on any machine:
//
//   LIFELINE_BENCH("core/threads") {
//     const Command bare{{built("tests/bench/core/threads")}};
//     const Medians medians =
//         measure({{"bare", bare}, {"core", bare.under({staged_bin("monitor-run")})}});
//     medians.ratio_at_most("core", "bare", 1.03);
//   }
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "tests/support/command.hpp"
#include "tests/support/files.hpp"
#include "tests/support/paths.hpp"

namespace lifeline::bench {

using namespace lifeline::test;

struct Variant {
  std::string name;
  // Must exit with 0. Unless it names a folder, each run starts in a new, empty one. The variant
  // is skipped if its first word is empty, which is what `peer` returns for a missing tool.
  Command command;
  // Called after each run, while its folder still exists. Returns the seconds that count; by
  // default the wall time of the whole command.
  std::function<double(const Result&, const std::string& folder)> seconds = {};
};

// Median seconds by variant. A comparison that names a skipped variant is reported as skipped.
class Medians {
 public:
  explicit Medians(std::map<std::string, double> seconds) : seconds_(std::move(seconds)) {}

  // Not a number for a skipped variant.
  double operator[](const std::string& name) const { return seconds_.at(name); }

  void ratio(const std::string& name, const std::string& base) const;
  void ratio_at_most(const std::string& name, const std::string& base, double limit) const;
  void extra_ms_at_most(const std::string& name, const std::string& base, double limit) const;

 private:
  std::map<std::string, double> seconds_;
};

// Runs the variants in turn, `repeats` times over, after one round to warm up. The first variant
// runs twice in each round: its ratio to itself is printed as the noise.
Medians measure(std::vector<Variant> variants, int repeats = 21);

// For a row that repeats something else than a timing. The median of nothing is not a number.
int repeats_or(int usual);
double median(std::vector<double> values);

// Any other figure, such as bytes an event. Not a number is reported as skipped.
void figure(const std::string& what, double value);
void at_most(const std::string& what, double value, double limit);
void at_least(const std::string& what, double value, double limit);

// A tool to compare with, or an empty string: `peer("uftrace")` looks on PATH, and
// `peer("bin/monitor-run", "BENCH_LIBMONITOR")` below the prefix that the variable names.
std::string peer(const std::string& name);
std::string peer(const std::string& path, const char* prefix_variable);

// The state of one run of the benchmark program.
struct Session {
  std::map<std::string, void (*)()> rows;
  int repeats = 0;  // Overrides each row's own count unless 0.
  int held = 0;
  int missed = 0;
  int skipped = 0;
};
Session& session();

}  // namespace lifeline::bench

#define LIFELINE_BENCH(name) LIFELINE_BENCH_AT(name, __LINE__)
#define LIFELINE_BENCH_AT(name, line) LIFELINE_BENCH_ROW(name, line)
#define LIFELINE_BENCH_ROW(name, line)                                          \
  static void bench_row_##line();                                               \
  static const bool bench_row_added_##line =                                    \
      ::lifeline::bench::session().rows.emplace(name, bench_row_##line).second; \
  static void bench_row_##line()
