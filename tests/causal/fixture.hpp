#pragma once

#include <set>

#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/text.hpp"
#include "tests/support/trace.hpp"
#include "tools/monitor-trace/analysis/causal_runs.hpp"

namespace lifeline::test {

using Names = std::set<std::string>;

// A trace folder for causal runs.
struct CausalFolder {
  TempFolder scratch;
  std::string path = scratch / "trace";

  Result attempt(const Arguments& options, const Arguments& command) const {
    const Arguments causal{staged_bin("monitor-trace"), "causal", "-o", path};
    return run(Command{command}.under({"--"}).under(options).under(causal));
  }

  // The program's output.
  std::string add(const Arguments& options, const Arguments& command) const {
    const Result result = attempt(options, command);
    INFO(result);
    REQUIRE(result.ok());
    CHECK(result.err.empty());
    return result.out;
  }

  // Making a code map voids experiments, and a program can need only a few.
  void add_undisturbed(const Arguments& options, const Arguments& command) const {
    do {
      add(options, command);
    } while (process().stalled_ns != 0);
  }

  // The newest run's busiest process.
  analysis::CausalProcess process() const {
    const auto run = reader::open_run(reader::list_runs(path).back());
    return analysis::read_causal_run(*run, {}).value().processes.front();
  }

  // Each different value under this key among the predictions.
  Names predicted(const std::string& key) const {
    const nlohmann::json report = report_of(path);
    Names values;
    for (const auto& row : report.at("causal")) values.insert(row.at(key).get<std::string>());
    return values;
  }

  std::string notes() const { return report_of(path).at("notes").dump(); }

  std::string coz() const {
    return run_ok({{staged_bin("monitor-trace"), "export", path, "--format", "coz"}}).out;
  }
};

}  // namespace lifeline::test
