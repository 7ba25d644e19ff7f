#pragma once

#include <string>

#include "tools/monitor-trace/report/report.hpp"

namespace lifeline::report {

// What changed from one run to the other. Regions are paired by name.
std::string diff_text(const Report& a, const Report& b, const Page::Style& style);
std::string diff_json(const Report& a, const Report& b);

}  // namespace lifeline::report
