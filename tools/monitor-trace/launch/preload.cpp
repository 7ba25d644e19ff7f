#include "tools/monitor-trace/launch/preload.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

#include "callbacks/trace/format/job.hpp"
#include "callbacks/trace/format/option_values.hpp"
#include "tools/monitor-trace/support/failure.hpp"
#include "tools/monitor-trace/support/install.hpp"

namespace lifeline::launch {
namespace {

constexpr std::string_view tracer_name = "libmonitor-trace.so";
constexpr std::string_view core_name = "libmonitor.so.0";
constexpr int folder_names = 1000;

// LD_PRELOAD splits at spaces and colons, and expands $LIB.
bool fits_preload(std::string_view path) { return path.find_first_of(" :$") == path.npos; }

// Nobody else may be able to change what a link in it leads to. A name can be another's, such as
// the real root's where a container maps its user to 0, and then the next one serves.
std::string private_folder() {
  std::string_view parent = format::environment_value("TMPDIR");
  if (!parent.starts_with('/') || !fits_preload(parent)) parent = "/tmp";
  for (int number = 0; number < folder_names; ++number) {
    std::string folder = fmt::format("{}/lifeline-{}.{}", parent, geteuid(), number);
    mkdir(folder.c_str(), S_IRWXU);
    struct stat made {};
    if (lstat(folder.c_str(), &made) != 0) break;
    const bool is_private = made.st_uid == geteuid() && (made.st_mode & ACCESSPERMS) == S_IRWXU;
    if (is_private && S_ISDIR(made.st_mode)) return folder;
  }
  throw Failure(fmt::format("cannot make a private folder in {}; set TMPDIR to another", parent));
}

std::string preloadable(const std::string& folder) {
  if (fits_preload(folder)) return folder;
  std::string link = fmt::format("{}/{:x}", private_folder(), std::hash<std::string>()(folder));
  std::error_code ignored;
  std::filesystem::create_symlink(folder, link, ignored);
  if (std::filesystem::read_symlink(link, ignored) != folder) {
    throw Failure(
        fmt::format("cannot link {} to '{}'; set TMPDIR to another folder", link, folder));
  }
  return link;
}

}  // namespace

std::string tracer_preload() {
  const std::string folder = install::library_folder();
  for (const std::string_view name : {tracer_name, core_name}) {
    const std::string path = fmt::format("{}/{}", folder, name);
    if (access(path.c_str(), R_OK) != 0) {
      throw Failure(fmt::format("{} is missing; install Lifeline again", path));
    }
  }
  // Ours replace those of an enclosing launcher: a process has one tracer and one core.
  std::string others;
  options::for_each_item(
      format::environment_value("LD_PRELOAD"),
      [&](std::string_view item) {
        const std::string_view name = item.substr(item.rfind('/') + 1);
        if (name != tracer_name && !name.starts_with("libmonitor.so")) others.append(item) += ':';
      },
      " :");
  return fmt::format("{0}/{1}:{2}{0}/{3}", preloadable(folder), tracer_name, others, core_name);
}

}  // namespace lifeline::launch
