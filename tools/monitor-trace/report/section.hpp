#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tools/monitor-trace/report/finding.hpp"
#include "tools/monitor-trace/report/input.hpp"
#include "tools/monitor-trace/report/json_text.hpp"
#include "tools/monitor-trace/report/page.hpp"

namespace lifeline::report {

// A part of the report that has an analysis of its own, such as call paths. Its maker is listed in
// report.cpp, and returns null when the trace holds nothing for it.
class Section {
 public:
  virtual ~Section() = default;

  virtual void add_findings(std::vector<Finding>&) const {}
  virtual void add_notes(std::vector<std::string>&) const {}
  virtual void print(Page& page) const = 0;
  virtual void add_json(Json& report) const = 0;
};

using SectionMaker = std::unique_ptr<Section> (*)(const Input&, const analysis::Analysis&);

}  // namespace lifeline::report
