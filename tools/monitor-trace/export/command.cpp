#include "tools/monitor-trace/export/command.hpp"

namespace lifeline::exports {

void add_command(CLI::App&) {}

}  // namespace lifeline::exports
