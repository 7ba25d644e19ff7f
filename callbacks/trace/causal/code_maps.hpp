// Finds the functions and lines that an address belongs to. See format/code_map.hpp.
#pragma once

#include <span>

#include "callbacks/trace/causal/location.hpp"
#include "callbacks/trace/format/code_map.hpp"
#include "callbacks/trace/recorder/modules.hpp"

namespace lifeline::causal {

// Never moves or goes away. It is empty while a thread loads it, and for good if that fails.
struct CodeMap {
  const trace::Module* module;
  uint64_t piece;
  CodeMap* next;

  std::atomic<bool> loaded;
  std::span<Location> locations;
  std::span<const format::CodeSpan> spans;
  const uint32_t* members;
};

// Innermost first.
struct LocationsAt {
  Location* table = nullptr;
  std::span<const uint32_t> indexes = {};
};

// Unless the user named locations, system libraries have none: their time goes to their callers.
void configure_code_maps(bool locations_are_named);

// For the sampler's handler. If it has to wait for a new map, it adds that time to `stalled_ns`.
LocationsAt locations_at(uint64_t address);
[[gnu::visibility("hidden")]] inline constinit std::atomic<uint64_t> stalled_ns{0};
// A queue that has grown meanwhile needs time to shrink again.
[[gnu::visibility("hidden")]] inline constinit std::atomic<int64_t> disturbed_until{0};

CodeMap* first_code_map();

template <class Visit>
void for_each_location(Visit visit) {
  for (CodeMap* map = first_code_map(); map != nullptr; map = map->next) {
    if (!map->loaded) continue;
    for (Location& location : map->locations) visit(location);
  }
}

}  // namespace lifeline::causal
