#pragma once

namespace lifeline::core {

// What `system` does. libc's own would not tell post_fork the child's pid, nor take an environment.
int run_shell(const char* command, char* const* environment, bool with_callbacks);

}  // namespace lifeline::core
