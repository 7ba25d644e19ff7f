#include "tests/bench/harness/bench.hpp"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <random>

namespace lifeline::bench {
namespace {

bool is_missing(const Variant& variant) { return variant.command.argv.at(0).empty(); }

double seconds_of_one_run(const Variant& variant) {
  const TempFolder scratch;
  Command command = variant.command;
  if (command.folder.empty()) command.folder = scratch.path();
  const Result result = run_ok(command);
  return variant.seconds ? variant.seconds(result, command.folder) : result.seconds;
}

// Starts a figure's line. Returns false, with the line ended, if there is no value.
bool print_value(const std::string& what, double value) {
  std::printf("  %-44s ", what.c_str());
  if (std::isnan(value)) {
    std::puts("   skipped: not installed");
    return false;
  }
  std::printf("%10.3f", value);
  return true;
}

void judge(const std::string& what, double value, const char* relation, double limit, bool held) {
  if (!print_value(what, value)) {
    ++session().skipped;
    return;
  }
  std::printf("  %s %-8g %s\n", relation, limit, held ? "ok" : "MISSED");
  ++(held ? session().held : session().missed);
}

}  // namespace

Session& session() {
  static Session state;
  return state;
}

int repeats_or(int usual) { return session().repeats > 0 ? session().repeats : usual; }

double median(std::vector<double> values) {
  if (values.empty()) return NAN;
  std::sort(values.begin(), values.end());
  return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

Medians measure(std::vector<Variant> variants, int repeats) {
  repeats = repeats_or(repeats);
  variants.push_back(variants.at(0));

  // A command can slow down the one that follows it, so the order differs from round to round.
  std::vector<size_t> order(variants.size());
  std::iota(order.begin(), order.end(), 0);
  std::mt19937 random(1);
  std::vector<std::vector<double>> samples(variants.size());
  for (int round = 0; round <= repeats; ++round) {
    for (const size_t i : order) {
      if (is_missing(variants[i])) continue;
      const double seconds = seconds_of_one_run(variants[i]);
      if (round > 0) samples[i].push_back(seconds);
    }
    std::shuffle(order.begin(), order.end(), random);
  }

  std::map<std::string, double> medians;
  for (size_t i = 0; i + 1 < variants.size(); ++i) {
    medians[variants[i].name] = median(samples[i]);
    figure(variants[i].name + ", ms (median of " + std::to_string(repeats) + ")",
           medians[variants[i].name] * 1e3);
  }
  const std::string& base = variants[0].name;
  figure(base + " / " + base + " (noise)", median(samples.back()) / medians[base]);
  return Medians(std::move(medians));
}

void Medians::ratio(const std::string& name, const std::string& base) const {
  figure(name + " / " + base, (*this)[name] / (*this)[base]);
}

void Medians::ratio_at_most(const std::string& name, const std::string& base, double limit) const {
  at_most(name + " / " + base, (*this)[name] / (*this)[base], limit);
}

void Medians::extra_ms_at_most(const std::string& name, const std::string& base,
                               double limit) const {
  at_most(name + " - " + base + ", ms", ((*this)[name] - (*this)[base]) * 1e3, limit);
}

void figure(const std::string& what, double value) {
  if (print_value(what, value)) std::putchar('\n');
}

void at_most(const std::string& what, double value, double limit) {
  judge(what, value, "<=", limit, value <= limit);
}

void at_least(const std::string& what, double value, double limit) {
  judge(what, value, ">=", limit, value >= limit);
}

std::string peer(const std::string& name) { return find_program(name); }

std::string peer(const std::string& path, const char* prefix_variable) {
  const char* prefix = std::getenv(prefix_variable);
  if (prefix == nullptr) return {};
  const std::string whole = std::string(prefix) + '/' + path;
  return access(whole.c_str(), R_OK) == 0 ? whole : std::string();
}

}  // namespace lifeline::bench
