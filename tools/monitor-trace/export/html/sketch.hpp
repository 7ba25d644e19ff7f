#pragma once

#include <functional>
#include <string>

#include "tools/monitor-trace/export/html/outline.hpp"
#include "tools/monitor-trace/export/rows.hpp"
#include "tools/monitor-trace/support/numbering.hpp"

namespace lifeline::exports::html {

// How many pieces each part of a row's sketch may have. Calls and samples may get none.
struct Budget {
  size_t stretches, calls, samples;
};

// What the page keeps of one row.
struct Sketch {
  static constexpr size_t max_depth = 16;

  explicit Sketch(Budget budget = {})
      : activity(1, budget.stretches), calls(max_depth, budget.calls), samples(1, budget.samples) {}

  Outline<Stretch> activity;
  Outline<Slice> calls;    // by depth; a name is a region
  Outline<Slice> samples;  // A name is a function's number, counted on from the regions.
};

// Calls use(row, sketch) for each row, from any thread.
void sketch_rows(const Request& request, const Rows& rows, const std::vector<Budget>& budgets,
                 Numbering<std::string>& functions,
                 const std::function<void(const Row&, Sketch&)>& use);

}  // namespace lifeline::exports::html
