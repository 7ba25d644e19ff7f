#pragma once

#include <string_view>
#include <vector>

#include "tools/monitor-trace/analysis/thread_profile.hpp"

namespace lifeline::analysis {

class ThreadStore;

// The stored threads in their order, without their regions. Of very many, those that are alike and
// follow one another are summed, so the list's length follows the threads alive at one time.
std::vector<ThreadProfile> list_threads(const ThreadStore& store);

// What the names of a pool's threads have in common: "worker" for "worker-12".
std::string_view name_stem(std::string_view name);

}  // namespace lifeline::analysis
