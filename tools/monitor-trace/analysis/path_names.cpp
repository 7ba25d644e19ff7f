#include "tools/monitor-trace/analysis/path_names.hpp"

#include "tools/monitor-trace/analysis/code_paths.hpp"

namespace lifeline::analysis {
namespace {

using reader::Code;
using reader::Frame;

std::vector<Frame> named(std::string name) {
  std::vector<Frame> frames(1);
  frames.front().function = std::move(name);
  return frames;
}

bool is_own_library(const std::string& name) {
  return name.starts_with("libmonitor.so") || name.starts_with("libmonitor-trace");
}

}  // namespace

std::vector<Frame> path_frames(const reader::Run& run, Code code) {
  switch (static_cast<Remark>(code.binary)) {
    case Remark::program:
      return named('[' + run.processes[code.offset].program() + ']');
    case Remark::thread:
      return named("[thread]");
    case Remark::unknown_callers:
      return named("[unknown callers]");
    case Remark::not_sampled:
      return named("[not sampled]");
    default:
      break;
  }
  if (code.binary == Code::no_binary) return named(generated_code_name);
  const reader::Binary& binary = run.symbols.binaries()[code.binary];
  if (binary.path.starts_with("linux-vdso")) return named("[vdso]");
  if (is_own_library(binary.name())) return {};

  const std::vector<Frame>& found = run.symbols.frames(code);
  std::vector<Frame> frames(found.rbegin(), found.rend());
  Frame& function = frames.front();
  if (!function.named) function.function = run.symbols.function(code).function;
  // In a program built with monitor-link.
  if (function.function.starts_with("lifeline::")) return {};
  return frames;
}

}  // namespace lifeline::analysis
