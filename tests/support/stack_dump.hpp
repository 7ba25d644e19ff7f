#pragma once

#include <sys/types.h>

#include <string>

namespace lifeline::test {

// The stack of every thread in a process group, as gdb prints it.
std::string stacks_of_group(pid_t group);

}  // namespace lifeline::test
