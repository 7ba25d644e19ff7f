#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <random>
#include <sstream>

#include "tests/bench/harness/bench.hpp"
#include "tests/support/text.hpp"
#include "tests/support/trace.hpp"

using namespace lifeline::bench;

namespace {

const char* const clocks[] = {"auto", "timer"};

Command split(int threads, int rounds, long steps) {
  return {{program("samples/split"), std::to_string(threads), std::to_string(rounds),
           std::to_string(steps)}};
}

// How many steps make a round of `split` take that long here.
long steps_for(double microseconds) {
  const long steps = 20'000'000;
  const std::string first_line = lines_of(run_ok(split(0, 1, steps)).out).front();
  const double round_ns = std::stod(first_line.substr(first_line.find(' '))) / 0.6;
  return std::lround(steps * 1e3 * microseconds / round_ns);
}

// Root keeps its files, but gives up every privilege that perf events ask about.
Arguments record(const Arguments& options) {
  Arguments launcher;
  if (geteuid() == 0) launcher = {peer("setpriv"), "--bounding-set=-all", "--inh-caps=-all"};
  launcher.insert(launcher.end(), {staged_bin("monitor-trace"), "record"});
  launcher.insert(launcher.end(), options.begin(), options.end());
  launcher.emplace_back("--");
  return launcher;
}

struct Profile {
  Profile(const Command& command, const std::string& clock) {
    const TempFolder folder;
    std::istringstream printed(
        run_ok(command.under(record({"-o", folder / "trace", "--sample", "--sample-clock", clock})))
            .out);
    for (std::string function; printed >> function;) printed >> true_ns[function];
    const nlohmann::json paths = report_of(folder / "trace").at("call_paths");
    for (const auto& entry : paths.at("functions")) ns[entry.at("function")] = entry.at("total_ns");
    samples = paths.at("samples");
    whole_percent = 100 * (1 - paths.at("cut_samples").get<double>() / samples);
    label = paths.at("clock").get<std::string>() + ": ";
  }

  // Against the shares that the program measured itself.
  double worst_error() {
    double sampled = 0, measured = 0, worst = 0;
    for (const auto& [function, time] : true_ns) {
      sampled += ns[function];
      measured += time;
    }
    for (const auto& [function, time] : true_ns) {
      worst = std::max(worst, 100 * std::abs(ns[function] / sampled - time / measured));
    }
    return worst;
  }

  std::map<std::string, double> ns, true_ns;
  double samples, whole_percent;
  std::string label;
};

// Words in random order, which compress about as well as prose.
std::string text(size_t size) {
  std::mt19937 random(1);
  std::vector<std::string> words(5000);
  for (std::string& word : words) {
    for (size_t n = 2 + random() % 8; n > 0; --n) word += static_cast<char>('a' + random() % 26);
  }
  std::string result;
  while (result.size() < size) result += words[random() % (1 + random() % words.size())] + ' ';
  return result;
}

}  // namespace

LIFELINE_BENCH("samples/split") {
  const long steps = steps_for(61'000);
  for (const char* clock : clocks) {
    Profile profile(split(0, 60, steps), clock);
    at_most(profile.label + "worst share's error, in points", profile.worst_error(), 2);
    at_least(profile.label + "whole stacks, in percent", profile.whole_percent, 99.5);
  }
}

LIFELINE_BENCH("samples/short-threads") {
  const int threads = 10'000;
  const Command bare = split(threads, 1, steps_for(200));
  for (const char* clock : clocks) {
    Profile profile(bare, clock);
    figure(profile.label + "samples", profile.samples);
    figure(profile.label + "worst share's error, in points", profile.worst_error());
    figure(profile.label + "microseconds a thread, of 200", profile.ns["[thread]"] / threads / 1e3);
    at_least(profile.label + "whole stacks, in percent", profile.whole_percent, 99.5);
  }
  // At 1 Hz there are next to no samples.
  const TempFolder folder;
  run_ok(bare.under(record({"-o", folder / "trace", "--sample=1", "--sources", "none"})));
  at_most("bytes a thread", static_cast<double>(bytes_under(folder / "trace")) / threads, 100);
}

LIFELINE_BENCH("samples/mixed-lives") {
  for (const char* clock : clocks) {
    Profile profile({{program("samples/mixed_lives")}}, clock);
    figure(profile.label + "worst share's error, in points", profile.worst_error());
  }
}

LIFELINE_BENCH("samples/empty-threads") {
  const Command bare{{built("tests/bench/recorder/sequence"), "5000"}};
  const Medians medians =
      measure({{"bare", bare}, {"sampled", bare.under(record({"--sample"}))}}, 7);
  figure("microseconds added to a thread", (medians["sampled"] - medians["bare"]) * 1e6 / 5000);
}

LIFELINE_BENCH("samples/task-pool") {
  const Command bare{{program("causal/task_pool"), "100000"}};
  measure({{"bare", bare}, {"sampled", bare.under(record({"--sample"}))}}, 5)
      .ratio("sampled", "bare");
}

LIFELINE_BENCH("samples/pigz") {
  const TempFolder folder;
  write_file(folder / "text", text(128 << 20));
  const Command bare{{peer("pigz"), "-p2", "-kf", folder / "text"}};
  if (bare.argv.front().empty()) return figure("pigz", NAN);
  double trace_bytes = 0, perf_bytes = NAN;
  const auto keep_size = [&](const Result& result, const std::string& where) {
    trace_bytes = static_cast<double>(bytes_under(where));
    return result.seconds;
  };
  const Medians medians =
      measure({{"bare", bare},
               {"sampled", bare.under(record({"--sample"})), keep_size},
               {"timer", bare.under(record({"--sample", "--sample-clock", "timer"}))}},
              9);
  medians.ratio_at_most("sampled", "bare", 1.02);
  medians.ratio("timer", "bare");

  const std::string data = folder / "perf.data";
  if (!peer("perf").empty() &&
      run(bare.under({peer("perf"), "record", "-o", data, "-F1000", "--call-graph", "dwarf"}))
          .ok()) {
    perf_bytes = static_cast<double>(std::filesystem::file_size(data));
  }
  at_most("size of the trace / perf's", trace_bytes / perf_bytes, 0.1);
}
