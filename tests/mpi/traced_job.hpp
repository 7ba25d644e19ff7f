#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "tests/mpi/job.hpp"
#include "tests/support/trace.hpp"

namespace lifeline::test {

// `argv` behind `monitor-trace record`, which writes to the folder "trace".
Arguments recorded(const Arguments& argv, const Arguments& options = {});

// A job that has run to its end in a folder of its own, and its trace.
class TracedJob {
 public:
  explicit TracedJob(Command command);
  TracedJob(const Mpi& mpi, int ranks, const std::string& program)
      : TracedJob(mpi.job(ranks, recorded({mpi.program(program)}))) {}

  [[nodiscard]] const nlohmann::json& region(const std::string& name) const {
    return region_named(report, name);
  }

  // Sorted lines in the form of tests/programs/mpi/expect.h, after the rank.
  [[nodiscard]] std::vector<std::string> facts() const;

  // Compares `facts` with what the program has written down.
  void check_facts() const;

  // Pairs sends with receives by the format's own rule. Each recorded end must have another, and
  // recorded pairs equal sizes.
  void check_pairs() const;

  // The report has found both ends of every message.
  void check_report_matches_all() const;

  TempFolder folder;
  Result result;
  nlohmann::json report;

 private:
  // The lines of the jsonl export that come from MPI records, each with its process's "rank".
  [[nodiscard]] std::vector<nlohmann::json> records() const;
};

}  // namespace lifeline::test
