#include "tools/monitor-trace/reader/partial_runs.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "tools/monitor-trace/reader/peek.hpp"

namespace lifeline::reader {
namespace {

// Covers a slow launch and hosts whose clocks disagree.
constexpr uint64_t max_start_gap_ns = 600'000'000'000;

struct Part {
  RunFiles* run;
  int64_t world_size = 0;
  std::set<int64_t> ranks;
  bool taken = false;

  bool is_whole() const { return static_cast<int64_t>(ranks.size()) >= world_size; }

  bool fits(const Part& other) const {
    return !other.taken && other.world_size == world_size &&
           std::none_of(other.ranks.begin(), other.ranks.end(),
                        [&](int64_t rank) { return ranks.contains(rank); });
  }
};

void add_rank(const std::string& path, Part& part) {
  const Launch launch = peek_at_launch(path);
  if (launch.rank < 0) return;
  part.ranks.insert(launch.rank);
  part.world_size = launch.world_size;
}

// Among parts for the same ranks the newest is the right one, since newer jobs have taken theirs.
// Nearness in time would pick the wrong one if jobs follow faster than the clocks agree.
void complete(Part& job, std::vector<Part>& newest_first) {
  const uint64_t start = job.run->start_realtime_ns;
  for (Part& part : newest_first) {
    if (job.is_whole()) return;
    if (!job.fits(part) || start - part.run->start_realtime_ns > max_start_gap_ns) continue;
    part.taken = true;
    job.ranks.merge(part.ranks);
    job.run->other_keys.push_back(std::exchange(part.run->key, {}));
    job.run->paths.insert(job.run->paths.end(), part.run->paths.begin(), part.run->paths.end());
  }
}

}  // namespace

void join_partial_runs(std::vector<RunFiles>& runs) {
  const auto prefix = format::partial_run_prefix.substr(format::run_prefix.size());
  std::vector<Part> parts;
  for (RunFiles& run : runs) {
    if (run.key.starts_with(prefix)) parts.push_back({&run, 0, {}});
  }
  std::reverse(parts.begin(), parts.end());
  if (parts.size() < 2) return;
  for (Part& part : parts) {
    for (const std::string& path : part.run->paths) add_rank(path, part);
  }
  for (Part& part : parts) {
    if (!std::exchange(part.taken, true)) complete(part, parts);
  }
  std::erase_if(runs, [](const RunFiles& run) { return run.key.empty(); });
}

}  // namespace lifeline::reader
