#include "tools/monitor-trace/support/install.hpp"

#include <filesystem>

namespace lifeline::install {
namespace {

// `folder` is relative to the prefix unless the build was given an absolute one.
std::string locate(const std::filesystem::path& folder) {
  const std::filesystem::path prefix = LIFELINE_PREFIX;
  const auto from_bindir = (prefix / folder).lexically_relative(prefix / LIFELINE_BINDIR);
  const auto bindir = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  return (bindir / from_bindir).lexically_normal();
}

}  // namespace

std::string library_folder() { return locate(LIFELINE_LIBDIR); }

std::string analyzer() { return locate(LIFELINE_ANALYZER); }

}  // namespace lifeline::install
