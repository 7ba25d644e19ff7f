#include <cmath>

#include "tests/bench/report/traces.hpp"

using namespace lifeline::bench;

namespace {

std::map<std::string, Arguments> exports() {
  std::map<std::string, Arguments> subcommands;
  for (const char* format : {"html", "otf2", "paraver", "perfetto"}) {
    subcommands[format] = {"export", "--format", format, "-o", "out"};
  }
  return subcommands;
}

}  // namespace

LIFELINE_BENCH("export/speed") {
  const RecordedCalls traces;
  const std::string dump = "uftrace dump --chrome";
  std::map<std::string, double> bytes{{dump, NAN}};
  std::vector<Variant> variants;
  const auto add = [&](const std::string& name, const Command& command) {
    variants.push_back({name, command, [&, name](const Result& result, const std::string& folder) {
                          bytes[name] = static_cast<double>(bytes_under(folder));
                          return result.seconds;
                        }});
  };
  for (const auto& [name, subcommand] : exports()) {
    add(name, Command{{traces.ours}}.under(subcommand).under({staged_bin("monitor-trace")}));
  }
  add(dump, {{traces.uftrace.empty() ? "" : "sh", "-c", R"(exec "$0" dump --chrome -d "$1" >out)",
              traces.uftrace, traces.theirs}});
  const Medians medians = measure(variants, 3);
  for (const auto& [name, size] : bytes) figure(name + ", MB", size / 1e6);
  at_least("perfetto, times as fast as uftrace", medians[dump] / medians["perfetto"], 2);
  at_most("perfetto, size over uftrace's", bytes["perfetto"] / bytes[dump], 1.0 / 3);
  at_least("paraver, million events a second", 10 / medians["paraver"], 10);
}

LIFELINE_BENCH("export/100M-events") {
  compare_sizes({"calls", "10000000", "2"}, {"calls", "100000000", "2"}, 1e8, exports());
}

LIFELINE_BENCH("export/4096-ranks") {
  compare_sizes({"ring", "410", "300"}, {"ring", "4096", "300"}, 4096.0 * 300 * 8, exports());
}

LIFELINE_BENCH("export/1M-threads") {
  compare_sizes({"threads", "100000"}, {"threads", "1000000"}, 2e6, exports());
}
