#include "tools/monitor-trace/launch/launch.hpp"

#include <fmt/core.h>

#include <chrono>
#include <cstring>
#include <filesystem>

#include "callbacks/trace/format/run_folder.hpp"
#include "tools/monitor-trace/launch/analyzer.hpp"
#include "tools/monitor-trace/launch/counters.hpp"
#include "tools/monitor-trace/launch/preload.hpp"
#include "tools/monitor-trace/launch/program.hpp"
#include "tools/monitor-trace/launch/settings.hpp"
#include "tools/monitor-trace/launch/supervise.hpp"
#include "tools/monitor-trace/support/failure.hpp"

namespace lifeline::launch {
namespace {

std::string claim_run(const std::string& folder) {
  format::Path path;
  format::RunKey key;
  if (const int error = format::claim_run_folder(path << folder, key); error != 0) {
    throw Failure(fmt::format("cannot write the trace to '{}': {}; choose another folder with -o",
                              folder, std::strerror(error)));
  }
  return key.c_str();
}

}  // namespace

void launch(const Request& request) {
  export_settings(request);
  const std::string program = find_program(request.command[0]);
  check_program(program);
  check_counters(setting(options::counters));
  const std::string preload = tracer_preload();

  // Absolute, since the program's children may start anywhere.
  const std::string folder = std::filesystem::absolute(setting(options::output));
  const std::string key = claim_run(folder);
  export_setting(options::output, folder);
  export_setting(options::run, key);
  if (!setting(options::delay).empty() || !setting(options::duration).empty()) {
    const std::chrono::nanoseconds now = std::chrono::system_clock::now().time_since_epoch();
    export_setting(options::launched, std::to_string(now.count()));
  }

  const auto become_program = [&] {
    setenv("LD_PRELOAD", preload.c_str(), 1);
    execvp(program.c_str(), request.command);
    const int error = errno;
    rmdir(fmt::format("{}/{}{}", folder, format::run_prefix, key).c_str());
    throw cannot_run(program, error);
  };
  // A job gets one report, not one from each rank.
  if (!request.report || format::launcher_rank() > 0) become_program();
  const int status = run_and_wait(become_program);
  run_analyzer({"report", folder.c_str(), "--run", key.c_str()}, STDERR_FILENO);
  end_like(status);
}

}  // namespace lifeline::launch
