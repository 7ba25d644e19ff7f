// Asks PAPI what it can count here.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lifeline::launch {

// Why these counters cannot run together on a thread; empty if they can.
std::string papi_problem(const std::vector<std::string_view>& names);

void list_papi_counters();

}  // namespace lifeline::launch
