// Launchers for the tracers that need more than a command name. Like `peer`, each gives an empty
// first word where its tool is missing.
#pragma once

#include "tests/bench/harness/bench.hpp"

namespace lifeline::bench {

// One of Extrae's libraries, such as "pttrace", from the install that BENCH_EXTRAE names. The time
// is that of tracing alone: nothing merges its files, which a user has to do before looking.
Arguments extrae(const std::string& library, const Arguments& variables = {});

// One of LTTng's preload libraries, and the provider whose events to keep. Time it with
// `printed_seconds`, which leaves out the start of its daemon.
Arguments lttng(const std::string& library, const std::string& provider);

double wall_seconds(const Result& result, const std::string& folder);
double printed_seconds(const Result& result, const std::string& folder);

// `seconds`, after a check that the folder holds a byte for each event. A tracer that is set up
// wrongly records nothing, and would look fast.
decltype(Variant::seconds) having_recorded(double events,
                                           decltype(Variant::seconds) seconds = wall_seconds);

}  // namespace lifeline::bench
