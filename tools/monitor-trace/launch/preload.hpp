#pragma once

#include <string>

namespace lifeline::launch {

// The program's LD_PRELOAD: the tracer, the user's own libraries, and the core. Throws a Failure if
// one of ours is missing.
std::string tracer_preload();

}  // namespace lifeline::launch
