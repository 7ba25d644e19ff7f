// Where tests find the product and their own programs. All paths are absolute.
#pragma once

#include <string>
#include <vector>

namespace lifeline::test {

// In the staged install: `staged_bin("monitor-run")`, `staged_lib("libmonitor.so.0")`,
// `staged("include")`.
std::string staged(const std::string& path);
std::string staged_bin(const std::string& name);
std::string staged_lib(const std::string& name);

// A target of tests/programs: `program("core/exit_race")`.
std::string program(const std::string& path);

// Any path below the root of the build or of the source.
std::string built(const std::string& path);
std::string source(const std::string& path);

// The commands that compiled the product, for tests that compile or link as a user would.
std::vector<std::string> c_compiler();
std::vector<std::string> cxx_compiler();

// A program on PATH, or an empty string.
std::string find_program(const std::string& name);

}  // namespace lifeline::test
