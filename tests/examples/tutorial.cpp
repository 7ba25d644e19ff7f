#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/text.hpp"

using namespace lifeline::test;

// A C++ block names its file in its first line. A console block holds commands and their output.
TEST_CASE("the tutorial's commands print what it shows") {
  program_or_skip("pkg-config");
  if (contains(staged(""), " ")) skip("a shell splits what pkg-config prints for this prefix");
  const TempFolder folder;
  std::string script = "set -e; exec 2>&1; c++() { command " + join(cxx_compiler(), " ") +
                       " -Wno-unused-result \"$@\"; }\n";
  std::string shown;
  Arguments block;
  for (const std::string& line : lines_of(read_file(source("docs/writing-a-client.md")))) {
    if (line.starts_with("```") && line != "```") block = {};
    if (line != "```") {
      block.push_back(line);
      continue;
    }
    const Arguments body(block.begin() + 1, block.end());
    if (block[0] == "```cpp") {
      write_file(folder / body.at(0).substr(3), join(body, "\n") + '\n');
      continue;
    }
    for (const std::string& entry : body) {
      if (entry.starts_with("$ ")) {
        script += entry.substr(2) + '\n';
      } else {
        shown += entry + '\n';
      }
    }
  }

  const Result result = run({.argv = {"bash", "-c", "PATH=$0:$PATH; " + script, staged_bin("")},
                             .env = {{"PKG_CONFIG_PATH", staged_lib("pkgconfig")}},
                             .folder = folder.path()});
  INFO(result);
  REQUIRE(!shown.empty());
  CHECK(result.ok());
  CHECK(result.out == shown);
}
