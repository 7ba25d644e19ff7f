// Stands in for papi.cpp in the archive, and in a build without PAPI.

#include "callbacks/trace/recorder/papi.hpp"
#include "callbacks/trace/recorder/source.hpp"

namespace lifeline::trace::papi {

void load(std::span<const std::string_view>) {
  warn("this tracer has no PAPI, so it counts only cpu-time, page-faults and context-switches");
}

int start_thread() { return -1; }
void stop_thread(int) {}
bool read(int, uint64_t*) { return false; }

}  // namespace lifeline::trace::papi
