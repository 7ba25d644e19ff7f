#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/monitor-trace/export/rows.hpp"

namespace lifeline::exports {

// The run's communicators, numbered from 0. Their members are given as places in Rows::by_process,
// where the ranks come first; a rank with no rows is left out.
class Communicators {
 public:
  struct Entry {
    std::string name;  // plain text
    std::vector<uint32_t> members;
  };

  Communicators(const reader::Run& run, const Rows& rows);

  const std::vector<Entry>& all() const { return entries_; }

  // How many of the processes with rows are ranks.
  size_t ranks() const { return ranks_; }

  // The number of the communicator that has this id in the process.
  std::optional<uint32_t> find(const reader::Process& process, uint64_t id) const;

  // The place of a world rank of the process's job.
  std::optional<uint32_t> place_of(const reader::Process& process, uint64_t rank) const;

 private:
  void read_new_ones(const reader::Run& run, const reader::Process& process);

  using InJob = std::pair<uint32_t, uint64_t>;

  size_t ranks_ = 0;
  std::vector<Entry> entries_;
  std::map<InJob, uint32_t> by_key_;
  std::map<InJob, uint32_t> places_;
};

}  // namespace lifeline::exports
