#pragma once

#include <string>

#include "tools/monitor-trace/report/page.hpp"

namespace lifeline::report {

// The folder's runs with the numbers and keys that --run takes.
std::string list_of_runs(const std::string& folder, const Page::Style& style);

}  // namespace lifeline::report
