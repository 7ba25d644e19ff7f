// The tracer's options. Each is declared once, here: `monitor-trace` offers it as --NAME and hands
// it on as MONITOR_TRACE_<NAME>, which is all that the traced process reads.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace lifeline::options {

enum class Type {
  text,
  flag,
  number,
  duration,  // In nanoseconds; see option_values.hpp.
  size,      // In bytes.
  choice,    // One of `choices`.
  choices,   // Any of `choices`.
  list,      // Separated by commas; the option may be repeated.
  lines,     // Separated by newlines, for items that may hold commas; the option may be repeated.
};

enum Commands : unsigned { internal = 0, for_record = 1, for_causal = 2, for_both = 3 };

struct Option {
  std::string_view name;
  Type type = Type::text;
  Commands commands = internal;
  std::string_view value_name = {};
  std::string_view help = {};
  std::string_view fallback = {};  // The value if the option is absent.
  std::string_view implied = {};   // If given, the value is optional and has to follow a '='.
  std::string_view choices = {};
  char letter = 0;
  uint64_t least = 0;
  uint64_t most = UINT64_MAX;
  std::string_view range = {};  // Those two in words.
};

inline constexpr std::string_view variable_prefix = "MONITOR_TRACE_";

// A letter of an option's name, as it appears in the variable's.
constexpr char variable_letter(char c) {
  return c == '-' ? '_' : static_cast<char>(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
}

inline constexpr Option output{.name = "output",
                               .commands = for_both,
                               .value_name = "DIR",
                               .help = "The trace folder; each run gets a folder inside it",
                               .fallback = "lifeline-trace",
                               .letter = 'o'};
inline constexpr Option counters{
    .name = "counters",
    .type = Type::list,
    .commands = for_record,
    .value_name = "A,B",
    .help = "Count these in every region and thread; `monitor-trace counters` lists them"};
inline constexpr Option sample{.name = "sample",
                               .type = Type::number,
                               .commands = for_record,
                               .value_name = "HZ",
                               .help = "Sample call paths, this often per second of CPU time",
                               .implied = "1000",
                               .least = 1,
                               .most = 20000,
                               .range = "a rate from 1 to 20000"};
inline constexpr Option sample_clock{
    .name = "sample-clock",
    .type = Type::choice,
    .commands = for_both,
    .value_name = "WHICH",
    .help = "Sample with perf events where they are allowed, or always with a CPU timer",
    .fallback = "auto",
    .choices = "auto,timer"};
inline constexpr Option locks{.name = "locks",
                              .type = Type::choice,
                              .commands = for_record,
                              .value_name = "WHICH",
                              .help = "Record the lock waits that block, or all lock operations",
                              .fallback = "waits",
                              .choices = "waits,all"};
inline constexpr Option sources{.name = "sources",
                                .type = Type::choices,
                                .commands = for_record,
                                .value_name = "A,B",
                                .help = "What to record",
                                .fallback = "regions,functions,pthread,openmp,mpi",
                                .choices = "regions,functions,pthread,openmp,mpi,none"};
inline constexpr Option delay{
    .name = "delay",
    .type = Type::duration,
    .commands = for_record,
    .value_name = "TIME",
    .help = "Start recording this long after the launch, e.g. 2s or 50ms"};
inline constexpr Option duration{.name = "duration",
                                 .type = Type::duration,
                                 .commands = for_record,
                                 .value_name = "TIME",
                                 .help = "Stop recording after this long; the program runs on",
                                 .least = 1,
                                 .range = "a time above 0"};
inline constexpr Option paused{.name = "paused",
                               .type = Type::flag,
                               .commands = for_record,
                               .help = "Record nothing until the program resumes recording"};
inline constexpr Option max_size{
    .name = "max-size",
    .type = Type::size,
    .commands = for_record,
    .value_name = "SIZE",
    .help = "Cap each process's file, e.g. 100M; further events are counted as lost",
    .least = 64 << 10,
    .range = "a size of at least 64K"};
inline constexpr Option function{.name = "function",
                                 .type = Type::lines,
                                 .commands = for_causal,
                                 .value_name = "NAME",
                                 .help = "Experiment on this function"};
inline constexpr Option line{.name = "line",
                             .type = Type::lines,
                             .commands = for_causal,
                             .value_name = "FILE:N",
                             .help = "Experiment on this source line"};
inline constexpr Option speedups{.name = "speedups",
                                 .type = Type::list,
                                 .commands = for_causal,
                                 .value_name = "0,10,20",
                                 .help = "The virtual speedups to try, in percent",
                                 .fallback = "0,10,20,30,50,75"};

// Set by `monitor-trace causal`.
inline constexpr Option causal{.name = "causal", .type = Type::flag};
// The program that writes code maps.
inline constexpr Option analyzer{.name = "analyzer"};
// The location's id and the speedup to try for as long as no point is reached.
inline constexpr Option whole_run_location{.name = "whole-run-location", .type = Type::number};
inline constexpr Option whole_run_speedup{
    .name = "whole-run-speedup", .type = Type::number, .most = 100};
// The key of the run, which all of its processes share.
inline constexpr Option run{.name = "run"};
// The real time of the launch in nanoseconds, from which the window counts.
inline constexpr Option launched{.name = "launched", .type = Type::number};

inline constexpr std::array all{&output,
                                &counters,
                                &sample,
                                &sample_clock,
                                &locks,
                                &sources,
                                &delay,
                                &duration,
                                &paused,
                                &max_size,
                                &function,
                                &line,
                                &speedups,
                                &causal,
                                &run,
                                &launched,
                                &analyzer,
                                &whole_run_location,
                                &whole_run_speedup};

}  // namespace lifeline::options
