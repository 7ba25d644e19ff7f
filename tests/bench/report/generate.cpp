// Writes a synthetic trace: generate FOLDER calls EVENTS THREADS | ring RANKS ROUNDS | threads
// COUNT

#include <cstdio>
#include <string>
#include <vector>

#include "tests/support/synthetic/workloads.hpp"

int main(int argc, char** argv) try {
  using namespace lifeline::test;
  const std::vector<std::string> words(argv + 1, argv + argc);
  const auto number = [&](size_t at) { return std::stoull(words.at(at)); };
  if (words.at(1) == "calls") {
    write_calls(words[0], number(2), number(3));
  } else if (words[1] == "ring") {
    write_ring(words[0], static_cast<int>(number(2)), number(3));
  } else {
    write_short_threads(words[0], number(2));
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "generate: %s\n", error.what());
  return 1;
}
