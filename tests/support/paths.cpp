#include "tests/support/paths.hpp"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "tests/support/layout.h"
#include "tests/support/text.hpp"

namespace lifeline::test {
namespace {

std::string below(const std::string& root, const std::string& path) {
  return std::filesystem::path(root + '/' + path).lexically_normal();
}

}  // namespace

std::string staged(const std::string& path) { return below(LIFELINE_STAGE_PREFIX, path); }
std::string staged_bin(const std::string& name) { return staged(LIFELINE_BINDIR "/" + name); }
std::string staged_lib(const std::string& name) { return staged(LIFELINE_LIBDIR "/" + name); }
std::string program(const std::string& path) { return built("tests/programs/" + path); }
std::string built(const std::string& path) { return below(LIFELINE_BUILD_ROOT, path); }
std::string source(const std::string& path) { return below(LIFELINE_SOURCE_ROOT, path); }

std::vector<std::string> c_compiler() { return split(LIFELINE_CC, ' '); }
std::vector<std::string> cxx_compiler() { return split(LIFELINE_CXX, ' '); }

std::string find_program(const std::string& name) {
  const char* search_path = std::getenv("PATH");
  for (const std::string& folder : split(search_path != nullptr ? search_path : "", ':')) {
    std::string path = std::filesystem::absolute(below(folder, name));
    if (access(path.c_str(), X_OK) == 0) return path;
  }
  return {};
}

}  // namespace lifeline::test
