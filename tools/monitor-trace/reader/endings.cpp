#include "tools/monitor-trace/reader/endings.hpp"

#include <sys/utsname.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <map>
#include <utility>

namespace lifeline::reader {
namespace {

// A pid may have been used again, but only the process itself maps its trace file.
Ending ending_on_this_host(const Process& process) {
  const std::string folder = "/proc/" + std::to_string(process.pid);
  std::ifstream maps(folder + "/maps");
  if (!maps) return errno == ENOENT ? Ending::killed : Ending::unknown;
  const std::string name = std::filesystem::path(process.path).filename();
  for (std::string line; std::getline(maps, line);) {
    if (line.ends_with(name)) return Ending::running;
  }
  return Ending::killed;
}

}  // namespace

void resolve_endings(Run& run) {
  utsname system{};
  uname(&system);
  const std::chrono::nanoseconds now = std::chrono::system_clock::now().time_since_epoch();

  std::map<std::pair<std::string_view, uint64_t>, uint64_t> last_exec;
  for (const Process& process : run.processes) {
    uint64_t& start = last_exec[{process.host, process.pid}];
    if (!process.forked) start = std::max(start, process.start_realtime_ns);
  }
  for (Process& process : run.processes) {
    if (process.ending != Ending::unknown) continue;
    if (last_exec[{process.host, process.pid}] > process.start_realtime_ns) {
      process.ending = Ending::exec;
    } else if (process.host == system.nodename) {
      process.ending = ending_on_this_host(process);
    }
    if (process.ending == Ending::running) {
      process.end = std::max(process.end, static_cast<Time>(now.count() - run.start_realtime_ns));
    }
  }
}

}  // namespace lifeline::reader
