#include "tests/bench/harness/peers.hpp"

#include <stdexcept>

namespace lifeline::bench {

Arguments extrae(const std::string& library, const Arguments& variables) {
  const std::string path = peer("lib/lib" + library + ".so", "BENCH_EXTRAE");
  if (path.empty()) return {""};
  return Command{variables}.under({"env", "LD_PRELOAD=" + path, "EXTRAE_ON=1"}).argv;
}

Arguments lttng(const std::string& library, const std::string& provider) {
  if (peer("lttng").empty()) return {""};
  return {source("tests/bench/harness/lttng-record"), library, provider};
}

double wall_seconds(const Result& result, const std::string&) { return result.seconds; }

double printed_seconds(const Result& result, const std::string&) { return std::stod(result.out); }

decltype(Variant::seconds) having_recorded(double events, decltype(Variant::seconds) seconds) {
  return [events, seconds = std::move(seconds)](const Result& result, const std::string& folder) {
    if (static_cast<double>(bytes_under(folder)) < events) {
      throw std::runtime_error("a peer did not record the events:\n" + result.out + result.err);
    }
    return seconds(result, folder);
  };
}

}  // namespace lifeline::bench
