#include <fmt/core.h>

#include <algorithm>

#include "tools/monitor-trace/report/finding.hpp"
#include "tools/monitor-trace/report/labels.hpp"
#include "tools/monitor-trace/report/units.hpp"

namespace lifeline::report {
namespace {

using analysis::Analysis;
using analysis::Delays;
using analysis::percent;
using analysis::RankWork;

const reader::Process& most(const Analysis& analysis, const std::vector<reader::Time>& by_process) {
  return analysis.run
      .processes[std::max_element(by_process.begin(), by_process.end()) - by_process.begin()];
}

const std::string& main_call(const Analysis& analysis, const Delays& delays) {
  const auto call =
      std::max_element(delays.by_call.begin(), delays.by_call.end(),
                       [](const auto& a, const auto& b) { return a.second < b.second; });
  return analysis.run.regions[call->first].name;
}

std::string blame(const Delays& delays, const reader::Process& culprit) {
  const double share = percent(delays.caused[culprit.index], delays.total);
  return share > 99.5 ? "The late one is always " + process_label(culprit)
                      : fmt::format("The worst is {}, which causes {:.0f}% of the wait",
                                    process_label(culprit), share);
}

Finding loss(const Analysis& analysis, const char* kind, double cost) {
  return {kind, std::min(percent(cost, analysis.efficiency.mpi->capacity), 100.0), cost, {}};
}

Finding imbalance(const Analysis& analysis, double cost) {
  const analysis::MpiEfficiency& mpi = *analysis.efficiency.mpi;
  const RankWork& slowest = *std::max_element(
      mpi.ranks.begin(), mpi.ranks.end(),
      [](const RankWork& a, const RankWork& b) { return a.outside_mpi < b.outside_mpi; });
  Finding finding = loss(analysis, "load_imbalance", cost);
  finding.rank = slowest.process->process->rank;
  finding.text = fmt::format(
      "Load imbalance costs {} of the ranks' time: {} computes for {} and the average rank for {}, "
      "so the others wait.",
      percentage(finding.percent), process_label(*slowest.process->process),
      duration(slowest.outside_mpi), duration(mpi.work / mpi.ranks.size()));
  return finding;
}

Finding late_senders(const Analysis& analysis) {
  const Delays& late = analysis.communication.late_senders;
  const reader::Process& culprit = most(analysis, late.caused);
  Finding finding = loss(analysis, "late_sender", late.total);
  finding.rank = culprit.rank;
  finding.text = fmt::format(
      "Late senders cost {} of the ranks' time: receivers wait {}, mostly in {}, for messages that "
      "are not yet sent. {}.",
      percentage(finding.percent), duration(late.total), main_call(analysis, late),
      blame(late, culprit));
  return finding;
}

Finding late_arrivals(const Analysis& analysis, double cost) {
  const Delays& late = analysis.communication.late_arrivals;
  const reader::Process& culprit = most(analysis, late.caused);
  Finding finding = loss(analysis, "collective_wait", cost);
  finding.rank = culprit.rank;
  finding.text = fmt::format(
      "Uneven arrival at collectives costs {} of the ranks' time{}, mostly in {}. {}.",
      percentage(finding.percent), cost < 0.9 * late.total ? " beyond the load imbalance" : "",
      main_call(analysis, late), blame(late, culprit));
  return finding;
}

// The call with the most time that no late rank explains.
std::string costliest_call(const Analysis& analysis) {
  std::string name;
  reader::Time most_time = -1;
  for (const analysis::RegionTotals& totals : analysis.profile.regions) {
    const reader::Region& region = analysis.run.regions[totals.region];
    if (region.activity() != reader::Activity::mpi) continue;
    reader::Time time = totals.total;
    for (const Delays* late :
         {&analysis.communication.late_senders, &analysis.communication.late_arrivals}) {
      if (const auto waited = late->by_call.find(totals.region); waited != late->by_call.end())
        time -= waited->second;
    }
    if (time <= most_time) continue;
    most_time = time;
    name = fmt::format("{} ({})", region.name, counted(totals.count, "call"));
  }
  return name;
}

Finding transfer(const Analysis& analysis, double cost) {
  Finding finding = loss(analysis, "mpi_transfer", cost);
  finding.text = fmt::format(
      "MPI calls cost {} of the ranks' time apart from waiting for late senders and collectives, "
      "most of all {}.",
      percentage(finding.percent), costliest_call(analysis));
  return finding;
}

}  // namespace

// One lost second can be seen both as imbalance and as a wait, and is reported once. Imbalance
// explains the waits at collectives and in MPI_Finalize first; a late sender is its own finding.
void find_mpi_losses(const Analysis& analysis, std::vector<Finding>& findings) {
  if (!analysis.efficiency.mpi) return;
  const analysis::MpiEfficiency& mpi = *analysis.efficiency.mpi;
  const double late_sent = analysis.communication.late_senders.total;
  const double late_arrived = analysis.communication.late_arrivals.total;
  const double uneven = mpi.longest - mpi.work;
  const double imbalanced = std::max(uneven - late_sent, std::min(uneven, late_arrived));
  double in_mpi = 0;
  for (const RankWork& rank : mpi.ranks) in_mpi += rank.main->time[reader::Activity::mpi];
  const double unexplained =
      std::min(in_mpi - late_sent - late_arrived,
               mpi.capacity - mpi.work - late_sent - std::max(imbalanced, late_arrived));

  if (imbalanced > 0) findings.push_back(imbalance(analysis, imbalanced));
  if (late_sent > 0) findings.push_back(late_senders(analysis));
  if (late_arrived > imbalanced)
    findings.push_back(late_arrivals(analysis, late_arrived - imbalanced));
  if (unexplained > 0) findings.push_back(transfer(analysis, unexplained));
}

}  // namespace lifeline::report
