#pragma once

#include "tools/monitor-trace/analysis/causal.hpp"

namespace lifeline::report {

// Says why predictions are missing or rough, and what to do about it.
void add_causal_notes(const analysis::CausalRuns& runs, const std::vector<analysis::Curve>& curves,
                      std::vector<std::string>& notes);

}  // namespace lifeline::report
