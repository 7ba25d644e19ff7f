#include "tools/monitor-trace/analysis/efficiency.hpp"

#include <map>

namespace lifeline::analysis {
namespace {

Time recorded_length(const reader::Process& process, reader::Interval span) {
  return span.length() - process.pauses.total_in(span);
}

Time time_outside_mpi(const ProcessProfile& process, const ThreadProfile& main) {
  return std::max<Time>(
      recorded_length(*process.process, process.working) - main.time[Activity::mpi], 0);
}

// A job runs from when its first rank leaves MPI_Init until its last enters MPI_Finalize.
void add_job(std::span<const RankWork> ranks, MpiEfficiency& efficiency) {
  reader::Interval span{reader::never, -reader::never};
  Time longest = 0, runtime = 0;
  for (const RankWork& rank : ranks) {
    if (rank.process->working.length() == 0) continue;
    span = span.joined(rank.process->working);
    longest = std::max(longest, rank.outside_mpi);
    efficiency.work += rank.outside_mpi;
  }
  for (const RankWork& rank : ranks)
    runtime = std::max(runtime, recorded_length(*rank.process->process, span));
  efficiency.capacity += static_cast<double>(runtime) * ranks.size();
  efficiency.longest += static_cast<double>(longest) * ranks.size();
}

std::optional<MpiEfficiency> mpi_efficiency(const Profile& profile) {
  MpiEfficiency efficiency;
  std::vector<RankWork>& ranks = efficiency.ranks;
  for (const ProcessProfile& process : profile.processes) {
    const ThreadProfile* main = process.process->is_mpi ? main_thread(process) : nullptr;
    if (main != nullptr) ranks.push_back({&process, main, time_outside_mpi(process, *main)});
  }
  for (auto first = ranks.begin(); first != ranks.end();) {
    const auto end = std::find_if(first, ranks.end(), [&](const RankWork& rank) {
      return rank.process->process->job != first->process->process->job;
    });
    add_job({first, end}, efficiency);
    first = end;
  }
  // With MPI's calls left out of the trace, all would seem perfect.
  if (efficiency.capacity <= 0 || profile.time.mpi() == 0) return {};
  return efficiency;
}

// Workers may come and go, so the team's size is the most that were alive at once.
size_t team_size(const std::vector<const ThreadProfile*>& team) {
  std::map<Time, int> changes;
  for (const ThreadProfile* thread : team) {
    ++changes[thread->begin];
    --changes[thread->end + 1];
  }
  int alive = 0, most = 0;
  for (const auto& [time, change] : changes) most = std::max(most, alive += change);
  return most;
}

void add_team(const ProcessProfile& process, OpenMpEfficiency& efficiency) {
  std::vector<const ThreadProfile*> team;
  for (const ThreadProfile& thread : process.threads) {
    if (thread.in_openmp) team.push_back(&thread);
  }
  if (team.empty()) return;
  const Time available = time_outside_mpi(process, *main_thread(process));
  double work = 0, waiting = 0, locked = 0, overhead = 0;
  Time longest = 0;
  for (const ThreadProfile* thread : team) {
    const TimeSplit& time = thread->time;
    const Time lost = time.openmp() + time.locks() + time.other_waits();
    // A master's life also takes in the time before MPI_Init and after MPI_Finalize.
    const Time useful =
        !thread->is_openmp_worker() ? std::min(time.useful(), available - lost) : time.useful();
    work += std::clamp<Time>(useful, 0, available);
    longest = std::clamp(useful, longest, available);
    waiting += time[Activity::openmp_wait];
    locked += time.locks();
    overhead += time[Activity::openmp_overhead];
  }
  const size_t size = team_size(team);
  const double capacity = static_cast<double>(available) * size;
  work = std::min(work, capacity);
  efficiency.threads += size;
  efficiency.capacity += capacity;
  efficiency.work += work;
  efficiency.longest += std::max(static_cast<double>(longest) * size, work);
  efficiency.waiting += waiting;
  // While a master starts or ends a team, its workers have nothing to do either.
  efficiency.overhead += overhead * size;
  const double master_idle = static_cast<double>(team.front()->time.other_waits());
  efficiency.serial +=
      size > 1 ? std::max(capacity - work - waiting - locked - overhead * size - master_idle, 0.0)
               : 0;
}

}  // namespace

const ThreadProfile* main_thread(const ProcessProfile& process) {
  if (process.threads.empty()) return nullptr;
  const ThreadProfile& first = process.threads.front();
  if (first.time.mpi() != 0 && first.time.other_waits() < process.working.length() / 2)
    return &first;
  return &*std::max_element(process.threads.begin(), process.threads.end(),
                            [](const ThreadProfile& a, const ThreadProfile& b) {
                              return a.time[Activity::mpi] < b.time[Activity::mpi];
                            });
}

Efficiency::Efficiency(const Profile& profile) : mpi(mpi_efficiency(profile)) {
  OpenMpEfficiency teams;
  for (const ProcessProfile& process : profile.processes) add_team(process, teams);
  if (teams.capacity > 0) openmp = teams;
}

}  // namespace lifeline::analysis
