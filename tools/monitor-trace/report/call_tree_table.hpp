#pragma once

#include "tools/monitor-trace/analysis/call_paths.hpp"
#include "tools/monitor-trace/report/page.hpp"

namespace lifeline::report {

// The costliest paths of a tree, in about that many rows. A long run of calls that only pass their
// time on is shortened.
Table call_tree_table(const analysis::CallTree& tree, size_t rows, int64_t least_ns, bool top_down);

}  // namespace lifeline::report
