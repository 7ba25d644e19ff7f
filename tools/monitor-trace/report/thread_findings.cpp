#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "tools/monitor-trace/report/finding.hpp"
#include "tools/monitor-trace/report/labels.hpp"
#include "tools/monitor-trace/report/units.hpp"

namespace lifeline::report {
namespace {

using analysis::Analysis;
using analysis::percent;
using analysis::RegionTotals;
using analysis::ThreadProfile;
using reader::Activity;
using reader::Time;
using Team = std::vector<const ThreadProfile*>;

// The region of that activity with the most self time, or null.
const RegionTotals* costliest(const Analysis& analysis, Activity activity) {
  for (const RegionTotals& totals : analysis.profile.regions) {
    if (analysis.run.regions[totals.region].activity() == activity) return &totals;
  }
  return nullptr;
}

void find_hot_locks(const Analysis& analysis, std::vector<Finding>& findings) {
  const auto& locks = analysis.profile.locks.locks;
  const double busy = analysis.profile.time.busy();
  Time rest = analysis.profile.time.locks();
  size_t named = 0;
  for (; named < std::min<size_t>(locks.size(), 2) && locks[named].totals.time > rest / 4;
       ++named) {
    const analysis::Lock& lock = locks[named];
    const double share = percent(lock.totals.time, busy);
    rest -= lock.totals.time;
    findings.push_back(
        {"lock_contention", share, static_cast<double>(lock.totals.time),
         fmt::format("Contention for {} costs {} of the threads' time: {} in {}, mostly in {}.",
                     lock_phrase(analysis.run, lock), percentage(share), duration(lock.totals.time),
                     counted(lock.totals.waits, "wait"),
                     site_label(analysis.run, lock.sites.front()))});
  }
  if (rest <= 0) return;
  const double share = percent(rest, busy);
  std::string text = fmt::format("Waiting for {}locks costs {} of the threads' time",
                                 named == 0 ? "" : "other ", percentage(share));
  if (named < locks.size())
    text += ", most of all in " + site_label(analysis.run, locks[named].sites.front());
  findings.push_back({"lock_contention", share, static_cast<double>(rest), text + "."});
}

std::string spread_of(const Analysis& analysis, const Team& team) {
  const ThreadProfile* longest = team.front();
  const auto mean_work = [](const ThreadProfile* thread) {
    return static_cast<double>(thread->time.useful()) / thread->count;
  };
  double sum = 0, threads = 0;
  for (const ThreadProfile* thread : team) {
    sum += thread->time.useful();
    threads += thread->count;
    if (mean_work(thread) > mean_work(longest)) longest = thread;
  }
  return fmt::format("{} works for {} and the average thread for {}",
                     thread_label(analysis.run, *longest), duration(mean_work(longest)),
                     duration(sum / threads));
}

void find_openmp_losses(const Analysis& analysis, std::vector<Finding>& findings) {
  if (!analysis.efficiency.openmp) return;
  const analysis::OpenMpEfficiency& openmp = *analysis.efficiency.openmp;
  const auto& mpi = analysis.efficiency.mpi;
  const double capacity = openmp.capacity / (mpi && mpi->work > 0 ? mpi->work / mpi->capacity : 1);
  if (const RegionTotals* worst = costliest(analysis, Activity::openmp_wait)) {
    const double part = percent(worst->self, openmp.waiting);
    const double share = percent(openmp.waiting, capacity);
    findings.push_back(
        {"load_imbalance", share, openmp.waiting,
         fmt::format("Load imbalance costs {} of the OpenMP threads' time: they wait {} at "
                     "barriers, {} of it in {}.",
                     percentage(share), duration(openmp.waiting),
                     part > 99.5 ? "all" : percentage(part),
                     analysis.run.regions[worst->region].name)});
  }
  if (const RegionTotals* worst = costliest(analysis, Activity::openmp_overhead)) {
    const double share = std::min(percent(openmp.overhead, capacity), 100.0);
    findings.push_back({"openmp_overhead", share, openmp.overhead,
                        fmt::format("Starting and ending teams costs {} of the OpenMP threads' "
                                    "time, most of all for {} ({}).",
                                    percentage(share), analysis.run.regions[worst->region].name,
                                    counted(worst->count, "time"))});
  }
  const double share = percent(openmp.serial, capacity);
  findings.push_back({"serial_code", share, openmp.serial,
                      fmt::format("Serial code costs {} of the OpenMP threads' time: the workers "
                                  "idle for {} outside parallel regions.",
                                  percentage(share), duration(openmp.serial))});
  const double start_share = percent(openmp.lost_to_start, capacity + openmp.lost_to_start);
  findings.push_back({"serial_start", start_share, openmp.lost_to_start,
                      fmt::format("A serial start costs {} of the time that {} could use: the "
                                  "first team begins only after {}.",
                                  percentage(start_share), counted(openmp.threads, "OpenMP thread"),
                                  duration(openmp.start))});
}

void find_barrier_waits(const Analysis& analysis, std::vector<Finding>& findings) {
  const double waited = analysis.profile.time[Activity::barrier_wait];
  if (waited <= 0) return;
  Team team;
  for (const ThreadProfile& thread : analysis.profile.threads) {
    if (thread.time[Activity::barrier_wait] > 0) team.push_back(&thread);
  }
  const double share = percent(waited, analysis.profile.time.busy());
  findings.push_back(
      {"load_imbalance", share, waited,
       fmt::format("Load imbalance costs {} of the threads' time: they wait {} at barriers; {}.",
                   percentage(share), duration(waited), spread_of(analysis, team))});
}

// Threads that start together in one routine and are then joined meet no barrier, so what they lose
// is the time between their own end and the last one's, as far as unequal work explains it.
double loss_to_early_ends(const Team& team) {
  Time last_begin = -reader::never, first_end = reader::never, last_end = -reader::never,
       most_work = 0;
  for (const ThreadProfile* thread : team) {
    if (thread->count > 1) return 0;
    last_begin = std::max(last_begin, thread->begin);
    first_end = std::min(first_end, thread->end);
    last_end = std::max(last_end, thread->end);
    most_work = std::max(most_work, thread->time.useful());
  }
  double loss = 0;
  for (const ThreadProfile* thread : team)
    loss += std::min(last_end - thread->end, most_work - thread->time.useful());
  return last_begin < first_end ? loss : 0;
}

void find_early_ends(const Analysis& analysis, std::vector<Finding>& findings) {
  double loss = 0, worst_loss = 0;
  Team worst;
  for (const analysis::ProcessProfile& process : analysis.profile.processes) {
    std::map<reader::Code, Team> teams;
    for (const ThreadProfile& thread : process.threads) {
      if (thread.start_routine.offset != 0 && !thread.in_openmp)
        teams[thread.start_routine].push_back(&thread);
    }
    for (auto& [routine, team] : teams) {
      const double team_loss = loss_to_early_ends(team);
      loss += team_loss;
      if (team_loss <= worst_loss) continue;
      worst_loss = team_loss;
      worst = std::move(team);
    }
  }
  if (worst.empty()) return;
  const double share = percent(loss, analysis.profile.time.busy() + loss);
  findings.push_back(
      {"load_imbalance", share, loss,
       fmt::format("Load imbalance costs {} of the threads' time: of the {} that run {}, some end "
                   "early; {}.",
                   percentage(share), counted(worst.size(), "thread"),
                   thread_role(analysis.run, *worst.front()), spread_of(analysis, worst))});
}

void find_hot_region(const Analysis& analysis, std::vector<Finding>& findings) {
  const RegionTotals* totals = costliest(analysis, Activity::useful);
  if (totals == nullptr) return;
  const double share = std::min(percent(totals->self, analysis.profile.time.useful()), 100.0);
  findings.push_back({"hot_region", share, static_cast<double>(totals->self),
                      fmt::format("{} of the useful time is in {} itself: {} in {}.",
                                  percentage(share), analysis.run.regions[totals->region].name,
                                  duration(totals->self), counted(totals->count, "call")),
                      false});
}

}  // namespace

void find_thread_losses(const Analysis& analysis, std::vector<Finding>& findings) {
  find_hot_locks(analysis, findings);
  find_openmp_losses(analysis, findings);
  find_barrier_waits(analysis, findings);
  find_early_ends(analysis, findings);
  find_hot_region(analysis, findings);
}

}  // namespace lifeline::report
