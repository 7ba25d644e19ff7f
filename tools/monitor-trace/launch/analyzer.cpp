#include "tools/monitor-trace/launch/analyzer.hpp"

#include <unistd.h>

#include <cerrno>

#include "tools/monitor-trace/launch/program.hpp"
#include "tools/monitor-trace/launch/supervise.hpp"
#include "tools/monitor-trace/support/install.hpp"

namespace lifeline::launch {

void run_analyzer(std::vector<const char*> arguments, int output) {
  arguments.insert(arguments.begin(), "monitor-trace");
  arguments.push_back(nullptr);
  run_and_wait([&] {
    const std::string analyzer = install::analyzer();
    dup2(output, STDOUT_FILENO);
    execv(analyzer.c_str(), const_cast<char* const*>(arguments.data()));
    throw cannot_run(analyzer, errno);
  });
}

}  // namespace lifeline::launch
