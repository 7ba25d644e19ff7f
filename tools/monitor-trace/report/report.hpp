#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <vector>

#include "tools/monitor-trace/report/section.hpp"

namespace lifeline::report {

// All that there is to say about an input.
struct Report {
  explicit Report(const Input& input);

  // Loss, damage, killed processes and the like, in sentences. Ask last: that a binary has changed
  // comes to light when a name in it is looked up.
  std::vector<std::string> notes() const;

  const Input& input;
  const analysis::Analysis analysis;
  std::vector<std::unique_ptr<Section>> sections;
  std::vector<Finding> findings;  // those of 1% or more, in order
};

std::string to_text(const Report& report, const Page::Style& style);

// Every key of `report --json` but "processes", whose size follows the number of threads.
Json summary_json(const Report& report);

void write_json(const Report& report, std::FILE* out);

}  // namespace lifeline::report
