#include "tools/monitor-trace/report/notes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <set>

#include "tools/monitor-trace/report/labels.hpp"
#include "tools/monitor-trace/report/units.hpp"

namespace lifeline::report {
namespace {

using analysis::Analysis;
using analysis::ProcessProfile;
using reader::Ending;
using reader::Process;
using Notes = std::vector<std::string>;

// "a, b, c and 5 more"
std::string some_of(const std::vector<std::string>& items) {
  constexpr size_t listed = 3;
  std::string text;
  for (size_t i = 0; i < std::min(items.size(), listed); ++i)
    text += (i == 0 ? "" : ", ") + items[i];
  return items.size() > listed ? fmt::format("{} and {} more", text, count(items.size() - listed))
                               : text;
}

bool ended_normally(const ProcessProfile& profile) {
  return profile.process->ending == Ending::exit || profile.process->ending == Ending::exec;
}

void note_loss(const Analysis& analysis, Notes& notes) {
  std::map<uint32_t, std::pair<uint64_t, std::vector<std::string>>> by_cause;
  for (const ProcessProfile& profile : analysis.profile.processes) {
    if (profile.process->lost == 0) continue;
    auto& [lost, processes] = by_cause[profile.process->loss_cause];
    lost += profile.process->lost;
    processes.push_back(process_label(*profile.process));
  }
  for (const auto& [cause, loss] : by_cause) {
    const std::string why = cause == format::lost_to_size_cap
                                ? "the size cap, --max-size, was reached"
                            : cause == 0 ? "cause unknown"
                                         : std::strerror(static_cast<int>(cause));
    notes.push_back(fmt::format("Lost {} ({}) in {}. The figures cover only what was recorded.",
                                counted(loss.first, "event"), why, some_of(loss.second)));
  }
}

void note_endings(const Analysis& analysis, Notes& notes) {
  std::map<std::string, std::vector<std::string>> by_fate;
  for (const ProcessProfile& profile : analysis.profile.processes) {
    const Process& process = *profile.process;
    if (ended_normally(profile)) continue;
    const std::string fate = process.ending == Ending::signal ? "Ended by " + ending_label(process)
                             : process.ending == Ending::running
                                 ? "Still running, and shown until now"
                             : process.ending == Ending::killed
                                 ? "Killed, and shown until the last event"
                                 : "Killed or still running, and shown until the last event";
    by_fate[fate].push_back(process_label(process));
  }
  for (const auto& [fate, processes] : by_fate)
    notes.push_back(fmt::format("{}: {}.", fate, some_of(processes)));
}

void note_missing_ranks(const Analysis& analysis, Notes& notes) {
  std::map<uint32_t, std::pair<int, int>> jobs;
  for (const Process& process : analysis.run.processes) {
    if (process.is_mpi) jobs[process.job] = {jobs[process.job].first + 1, process.world_size};
  }
  for (const auto& [job, ranks] : jobs) {
    if (ranks.first >= ranks.second) continue;
    notes.push_back(
        fmt::format("The trace holds {} of the job's {}. If hosts recorded into folders of their "
                    "own, copy those into one.",
                    count(ranks.first), counted(ranks.second, "rank")));
  }
}

void note_messages(const Analysis& analysis, Notes& notes) {
  const analysis::Communication& mpi = analysis.communication;
  if (mpi.unmatched_sends + mpi.unmatched_receives != 0) {
    notes.push_back(fmt::format("The other end is not in the trace for {} and {}.",
                                counted(mpi.unmatched_sends, "send"),
                                counted(mpi.unmatched_receives, "receive")));
  }
  const analysis::ClockCorrection& clocks = analysis.trace.correction();
  // Less than this is the noise of reading a clock.
  if (clocks.largest_shift > 10'000) {
    notes.push_back(fmt::format(
        "The clocks disagreed, and were corrected by the order of messages: most for {}, by {}.",
        process_label(analysis.run.processes[clocks.most_shifted]),
        duration(clocks.largest_shift)));
  }
  if (clocks.backwards_after != 0) {
    notes.push_back(fmt::format(
        "No correction of the clocks puts {} in order; each is taken to arrive as it is sent.",
        counted(clocks.backwards_after, "message")));
  }
}

// A killed thread's wait ends with the last event, so a deadlock may take no time in the trace.
void note_blocked(const Analysis& analysis, Notes& notes) {
  std::vector<std::string> waits;
  for (const analysis::Lock& lock : analysis.profile.locks.locks) {
    for (const analysis::LockSite& site : lock.sites) {
      if (site.totals.unfinished == 0) continue;
      waits.push_back(fmt::format("{} for {} in {}", counted(site.totals.unfinished, "thread"),
                                  lock_phrase(analysis.run, lock), site_label(analysis.run, site)));
    }
  }
  if (!waits.empty()) notes.push_back(fmt::format("Still waiting at the end: {}.", some_of(waits)));
}

void note_unfinished(const Analysis& analysis, Notes& notes) {
  const auto& processes = analysis.profile.processes;
  const bool all_exited = std::all_of(processes.begin(), processes.end(), ended_normally);
  std::vector<std::string> names;
  for (const analysis::RegionTotals& totals : analysis.profile.regions) {
    // The threads of a pool are still waiting for work when their process exits.
    const bool expected = all_exited && analysis.run.regions[totals.region].activity() ==
                                            reader::Activity::other_wait;
    if (totals.unfinished == 0 || expected) continue;
    const std::string& name = analysis.run.regions[totals.region].name;
    names.push_back(totals.unfinished == 1
                        ? name
                        : fmt::format("{} ({} times)", name, count(totals.unfinished)));
  }
  if (!names.empty())
    notes.push_back(fmt::format("Unfinished, and counted until their thread's records end: {}.",
                                some_of(names)));
}

}  // namespace

Notes notes_on(const Analysis& analysis) {
  Notes notes;
  note_loss(analysis, notes);
  note_endings(analysis, notes);
  note_blocked(analysis, notes);
  note_missing_ranks(analysis, notes);
  std::set<std::string_view> from_tracer;
  for (const ProcessProfile& profile : analysis.profile.processes) {
    for (const std::string& note : profile.process->notes) {
      if (from_tracer.insert(note).second) notes.push_back(note);
    }
  }
  for (const Notes& more : {analysis.run.damage.sentences(), analysis.run.symbols.problems()}) {
    notes.insert(notes.end(), more.begin(), more.end());
  }
  note_messages(analysis, notes);
  note_unfinished(analysis, notes);
  return notes;
}

std::string why_empty(const Analysis& analysis) {
  if (!analysis.selection.is_all()) return "No event lies within the filters.";
  if (analysis.profile.time.paused > 0) {
    return fmt::format(
        "No event was recorded: recording was off for {} of the time. Check --delay, --duration "
        "and --paused.",
        percentage(
            analysis::percent(analysis.profile.time.paused,
                              analysis.profile.time.paused + analysis.profile.time.recorded())));
  }
  return "No event was recorded: the program used no MPI, OpenMP, annotation or instrumented "
         "function and never blocked on a lock, or --sources left those out. To see where its time "
         "goes, record with --sample.";
}

}  // namespace lifeline::report
