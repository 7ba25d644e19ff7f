#pragma once

#include <optional>
#include <vector>

#include "tools/monitor-trace/analysis/profile.hpp"

namespace lifeline::analysis {

// The POP metrics follow from three sums over the ranks or threads.
struct PopMetrics {
  double capacity = 0;  // the time that they had
  double longest = 0;   // what they would have worked if each had worked as long as the longest
  double work = 0;

  double parallel() const { return percent(work, capacity); }
  double load_balance() const { return longest > 0 ? percent(work, longest) : 100; }
  double communication() const { return percent(longest, capacity); }
};

struct RankWork {
  const ProcessProfile* process;
  const ThreadProfile* main;  // the thread that stands for the rank
  Time outside_mpi;           // between MPI_Init and MPI_Finalize
};

struct MpiEfficiency : PopMetrics {
  std::vector<RankWork> ranks;
};

// Its capacity is the threads' lives outside MPI, so the two parallel efficiencies multiply.
struct OpenMpEfficiency : PopMetrics {
  size_t threads = 0;
  double waiting = 0;   // at barriers and for tasks
  double overhead = 0;  // starting and ending teams
  double serial = 0;    // idle while there was no parallel region
  // Beyond the capacity: the longest time before a process had workers, and what all those could
  // have done meanwhile.
  Time start = 0;
  double lost_to_start = 0;
};

struct Efficiency {
  explicit Efficiency(const Profile& profile);

  std::optional<MpiEfficiency> mpi;
  std::optional<OpenMpEfficiency> openmp;
};

// The process's first thread, unless that mostly waits for others to do the communicating.
const ThreadProfile* main_thread(const ProcessProfile& process);

}  // namespace lifeline::analysis
