#include "tools/monitor-trace/launch/counters.hpp"

#include <fmt/core.h>

#include "callbacks/trace/format/counter_choice.hpp"
#include "tools/monitor-trace/launch/papi.hpp"
#include "tools/monitor-trace/support/failure.hpp"

namespace lifeline::launch {

void check_counters(const std::string& list) {
  const format::CounterChoice choice(list);
  if (choice.too_many) {
    throw Failure(fmt::format("--counters takes at most {} PAPI counters; use several runs",
                              format::max_papi_counters));
  }
  if (choice.papi_count == 0) return;
  const std::string problem = papi_problem({choice.papi, choice.papi + choice.papi_count});
  if (problem.empty()) return;
  throw Failure(fmt::format("{}; {} always work, and 'monitor-trace counters' lists the rest",
                            problem, format::built_in_counters));
}

void list_counters() {
  fmt::print(
      "Built in, and always totalled per thread:\n"
      "  cpu-time          Nanoseconds on a processor, in user and system mode\n"
      "  page-faults       Minor and major page faults\n"
      "  context-switches  Voluntary and involuntary context switches\n\n");
  list_papi_counters();
}

}  // namespace lifeline::launch
