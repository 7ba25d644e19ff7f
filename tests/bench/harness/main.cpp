#include <getopt.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <exception>

#include "tests/bench/harness/bench.hpp"
#include "tests/support/text.hpp"

using namespace lifeline::bench;

namespace {

int usage() {
  std::fputs(
      "Usage: bench [--list] [--repeat N] [WORD]...\n"
      "Runs the rows whose names hold any WORD, or all rows. Fails if a limit is missed.\n",
      stderr);
  return 2;
}

void run_row(void (*row)()) {
  try {
    row();
  } catch (const std::exception& error) {
    std::printf("  FAILED: %s\n", error.what());
    ++session().missed;
  }
}

}  // namespace

int main(int argc, char** argv) {
  const option options[] = {
      {"list", no_argument, nullptr, 'l'}, {"repeat", required_argument, nullptr, 'r'}, {}};
  Session& state = session();
  bool list_only = false;
  for (int letter; (letter = getopt_long(argc, argv, "lr:", options, nullptr)) != -1;) {
    if (letter == 'l') {
      list_only = true;
      continue;
    }
    if (letter != 'r') return usage();
    state.repeats = std::atoi(optarg);
    if (state.repeats < 1) return usage();
  }

  const Arguments words(argv + optind, argv + argc);
  std::erase_if(state.rows, [&](const auto& row) {
    const auto in_name = [&](const std::string& word) { return contains(row.first, word); };
    return !words.empty() && std::none_of(words.begin(), words.end(), in_name);
  });
  if (state.rows.empty()) {
    std::fputs("bench: no row matches; --list alone shows them all\n", stderr);
    return 2;
  }

  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  for (const auto& [name, row] : state.rows) {
    std::puts(name.c_str());
    if (!list_only) run_row(row);
  }
  if (!list_only) {
    std::printf("%d limits held, %d missed, %d skipped\n", state.held, state.missed, state.skipped);
  }
  return state.missed > 0 ? 1 : 0;
}
