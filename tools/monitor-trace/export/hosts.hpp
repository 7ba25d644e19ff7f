#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/monitor-trace/export/rows.hpp"
#include "tools/monitor-trace/report/page.hpp"

namespace lifeline::exports {

// The hosts that have rows, in the order of their first processes.
struct Hosts {
  struct Host {
    std::string name;  // plain text
    size_t rows = 0;
  };

  explicit Hosts(const Rows& rows) {
    std::map<std::string_view, uint32_t> places;
    for (const std::span<const Row> own : rows.by_process()) {
      const std::string& name = own.front().process->host;
      const auto [place, is_new] = places.try_emplace(name, all.size());
      if (is_new) all.push_back({report::printable(name)});
      all[of_process.emplace_back(place->second)].rows += own.size();
    }
  }

  std::vector<Host> all;
  std::vector<uint32_t> of_process;  // by place in Rows::by_process
};

}  // namespace lifeline::exports
