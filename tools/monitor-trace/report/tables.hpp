#pragma once

#include "tools/monitor-trace/analysis/analysis.hpp"
#include "tools/monitor-trace/report/page.hpp"

namespace lifeline::report {

// Each prints nothing if it has nothing to show, and no more than about the page's rows.
void print_efficiency(const analysis::Analysis& analysis, Page& page);
void print_processes(const analysis::Analysis& analysis, Page& page);
void print_time_off_cpu(const analysis::Analysis& analysis, Page& page);
void print_threads(const analysis::Analysis& analysis, Page& page);
void print_regions(const analysis::Analysis& analysis, Page& page);
void print_values(const analysis::Analysis& analysis, Page& page);
void print_locks(const analysis::Analysis& analysis, Page& page);
void print_delays(const analysis::Analysis& analysis, Page& page);
void print_matrix(const analysis::Analysis& analysis, Page& page);

}  // namespace lifeline::report
