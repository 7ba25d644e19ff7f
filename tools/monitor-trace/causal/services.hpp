// What the analyzer does for a causal run. Users never type these commands.
#pragma once

#include <optional>

namespace lifeline::causal {

// The exit status, or nothing if the arguments ask for something else.
std::optional<int> serve(int argc, char** argv);

}  // namespace lifeline::causal
