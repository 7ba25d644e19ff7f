#pragma once

#include <atomic>
#include <string_view>

#include "callbacks/trace/format/records/causal.hpp"

namespace lifeline::causal {

// A function or line in one code map. Another map may hold the same one, with the same id.
struct Location {
  uint64_t id;
  format::LocationKind kind;
  std::string_view name;

  std::atomic<uint64_t> sampled_ns, eligible_ns;
  std::atomic<uint64_t> last_sample;  // A recursive function is in a stack many times.
  std::atomic<uint32_t> series;       // How many it has had.
};

}  // namespace lifeline::causal
