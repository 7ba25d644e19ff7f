#pragma once

#include <CLI/CLI.hpp>

#include "callbacks/trace/format/options.hpp"
#include "tools/monitor-trace/report/input.hpp"

namespace lifeline::report {

inline void add_filter_options(CLI::App& command, InputOptions& input) {
  const auto add_list = [&](const char* name, std::vector<std::string>& lists, const char* help) {
    command.add_option(name, lists, help)
        ->allow_extra_args(false)
        ->type_name("LIST")
        ->group("Filters");
  };
  const auto add_time = [&](const char* name, std::string& time, const char* help) {
    command.add_option(name, time, help)->type_name("TIME")->group("Filters");
  };
  add_list("--rank", input.ranks, "Only these MPI ranks, e.g. 0,4-7");
  add_list("--pid", input.pids, "Only these processes");
  add_list("--thread", input.threads, "Only these threads; each process numbers its own from 0");
  add_time("--from", input.from, "Only from this long after the run's start, e.g. 1.5s or 200ms");
  add_time("--to", input.to, "Only until this long after the run's start");
}

// DIR, --run and the filters.
inline void add_input_options(CLI::App& command, InputOptions& input) {
  input.folder = options::output.fallback;
  command.add_option("DIR", input.folder, "The trace folder")->capture_default_str()->type_name("");
  command
      .add_option("--run", input.run,
                  "A run's key or its number in `report --list`; by default the newest")
      ->type_name("RUN");
  add_filter_options(command, input);
}

}  // namespace lifeline::report
