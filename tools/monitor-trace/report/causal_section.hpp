#pragma once

#include "tools/monitor-trace/report/section.hpp"

namespace lifeline::report {

std::unique_ptr<Section> make_causal_section(const Input& input,
                                             const analysis::Analysis& analysis);

}  // namespace lifeline::report
