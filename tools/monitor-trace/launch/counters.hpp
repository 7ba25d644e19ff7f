#pragma once

#include <string>

namespace lifeline::launch {

// Throws a Failure unless all the counters in this list work here, and together.
void check_counters(const std::string& list);

// Prints the counters that work on this machine, and why the others do not.
void list_counters();

}  // namespace lifeline::launch
