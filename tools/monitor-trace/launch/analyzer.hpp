#pragma once

#include <vector>

namespace lifeline::launch {

// Runs a subcommand of the analyzer to its end, with its standard output on `output`.
void run_analyzer(std::vector<const char*> arguments, int output);

}  // namespace lifeline::launch
