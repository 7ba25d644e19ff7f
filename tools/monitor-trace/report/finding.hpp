#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/monitor-trace/analysis/analysis.hpp"

namespace lifeline::report {

struct Finding {
  std::string kind;  // for programs: "load_imbalance"
  double percent;    // its share of the time that the ranks or threads had
  double cost_ns;    // summed over them
  std::string text;  // whole sentences
  // Losses come first, largest first. The others say where the useful time goes.
  bool is_loss = true;
  std::optional<int> rank = {};  // the one to blame
};

void find_mpi_losses(const analysis::Analysis& analysis, std::vector<Finding>& findings);
void find_thread_losses(const analysis::Analysis& analysis, std::vector<Finding>& findings);

}  // namespace lifeline::report
