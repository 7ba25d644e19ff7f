#include "tools/monitor-trace/report/commands.hpp"

namespace lifeline::report {

void add_commands(CLI::App&) {}

}  // namespace lifeline::report
