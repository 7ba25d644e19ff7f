// Finds the program, and whether the tracer can get into it.
#pragma once

#include <string>

#include "tools/monitor-trace/support/failure.hpp"

namespace lifeline::launch {

// The file that execvp would run. Throws `cannot_run` if there is none.
std::string find_program(const std::string& name);

// Throws a Failure for a program that would run untraced.
void check_program(const std::string& path);

// Has the exit status that `env` gives for this errno value.
Failure cannot_run(const std::string& name, int error);

}  // namespace lifeline::launch
