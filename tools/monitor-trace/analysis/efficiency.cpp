#include "tools/monitor-trace/analysis/efficiency.hpp"

#include <cmath>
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

// The time that each of a process's OpenMP threads had: as much of its life as the main thread
// spent outside MPI.
class TeamTime {
 public:
  TeamTime(const ProcessProfile& process, const std::vector<const ThreadProfile*>& team)
      : working_(process.working),
        main_(main_thread(process)),
        of_main_(time_outside_mpi(process, *main_)) {
    Time first_begin = working_.end;
    for (const ThreadProfile* thread : team) {
      if (thread != main_) first_begin = std::min(first_begin, thread->begin);
    }
    with_others_ = recorded_length(*process.process, working_.within({first_begin, reader::never}));
    const Time in_mpi = main_->time[Activity::mpi] - main_->mpi_before_teams;
    of_others_ = std::clamp<Time>(with_others_ - in_mpi, 0, of_main_);
  }

  Time of(const ThreadProfile& thread) const {
    if (&thread == main_) return of_main_;
    const reader::Interval life{thread.begin, thread.end};
    const double present =
        thread.time.recorded() - (life.length() - life.within(working_).length());
    return std::llround(of_others_ * std::clamp(percent(present, with_others_) / 100, 0.0, 1.0));
  }

  Time before_workers() const { return main_->starts_teams ? of_main_ - of_others_ : 0; }

 private:
  reader::Interval working_;
  const ThreadProfile* main_;
  Time of_main_, of_others_;
  Time with_others_;  // from the first other thread's begin on, with the time in MPI
};

void add_team(const ProcessProfile& process, OpenMpEfficiency& efficiency) {
  std::vector<const ThreadProfile*> team;
  for (const ThreadProfile& thread : process.threads) {
    if (thread.in_openmp) team.push_back(&thread);
  }
  if (team.empty()) return;
  const TeamTime team_time(process, team);
  double capacity = 0, work = 0, busiest_percent = 0;
  Time longest = 0;
  TimeSplit all;
  for (const ThreadProfile* thread : team) {
    const TimeSplit& time = thread->time;
    const Time available = team_time.of(*thread);
    // A master's life also takes in the time before MPI_Init and after MPI_Finalize.
    const Time lost =
        thread->is_openmp_worker() ? 0 : time.openmp() + time.locks() + time.other_waits();
    const Time useful = std::max<Time>(std::min(time.useful(), available - lost), 0);
    if (useful > longest) busiest_percent = percent(longest = useful, available);
    capacity += available;
    work += useful;
    all.add(time);
  }
  const size_t size = team_size(team);
  // While a master starts or ends a team, its workers have nothing to do either.
  const double overhead = static_cast<double>(all[Activity::openmp_overhead]) * size;
  const double waiting = all[Activity::openmp_wait];
  efficiency.threads += size;
  efficiency.capacity += capacity;
  efficiency.work += work;
  efficiency.longest += std::max(capacity * busiest_percent / 100, work);
  efficiency.waiting += waiting;
  efficiency.overhead += overhead;
  if (size == 1) return;
  efficiency.serial +=
      std::max(capacity - work - waiting - overhead - all.locks() - all.other_waits(), 0.0);
  efficiency.start = std::max(efficiency.start, team_time.before_workers());
  efficiency.lost_to_start += static_cast<double>(team_time.before_workers()) * (size - 1);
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
