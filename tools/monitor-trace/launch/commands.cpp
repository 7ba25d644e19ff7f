#include "tools/monitor-trace/launch/commands.hpp"

namespace lifeline::launch {

void add_commands(CLI::App&) {}

}  // namespace lifeline::launch
