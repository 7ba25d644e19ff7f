#include <fmt/core.h>

#include "tools/monitor-trace/report/report.hpp"
#include "tools/monitor-trace/report/tables.hpp"
#include "tools/monitor-trace/report/units.hpp"

namespace lifeline::report {
namespace {

void print_title(const Report& report, Page& page) {
  const analysis::Profile& profile = report.analysis.profile;
  const size_t ranks = profile.ranks;
  const size_t others = profile.processes.size() - ranks;
  std::string who = ranks == 0 ? counted(others, "process")
                    : others == 0
                        ? counted(ranks, "rank")
                        : counted(ranks, "rank") + " and " + counted(others, "other process");
  if (profile.hosts > 1) who += " on " + counted(profile.hosts, "host");
  const std::string& command = profile.processes.front().process->command;
  const size_t room = 2 * page.style().width - 20;
  page.paragraph(command.size() > room ? command.substr(0, room) + "..." : command, "");
  page.paragraph(
      fmt::format("{}, {}, {}, {}{}; {}", duration(profile.span.length()), who,
                  counted(profile.thread_count, "thread"), counted(profile.events, "event"),
                  report.analysis.selection.is_all() ? "" : " within the filters",
                  report.input.description()),
      "");
}

void print_findings(const Report& report, Page& page) {
  if (report.analysis.profile.events == 0 && report.findings.empty()) return;
  page.heading("Findings");
  const bool has_loss = !report.findings.empty() && report.findings.front().is_loss;
  if (!has_loss && report.analysis.profile.events != 0) {
    page.paragraph("No wait for MPI, OpenMP or a lock costs as much as 1% of the recorded time.");
  }
  for (size_t i = 0; i < std::min(report.findings.size(), (page.style().rows + 1) / 2); ++i) {
    page.paragraph(report.findings[i].text, fmt::format("  {}. ", i + 1));
  }
}

void print_notes(const std::vector<std::string>& notes, Page& page) {
  if (notes.empty()) return;
  page.heading("Notes");
  const size_t listed = std::min(notes.size(), page.style().rows);
  for (size_t i = 0; i < listed; ++i) page.paragraph(notes[i], "  - ");
  page.omitted(notes.size() - listed, "note");
}

}  // namespace

std::string to_text(const Report& report, const Page::Style& style) {
  Page tables(style);
  for (const auto print : {print_efficiency, print_processes, print_time_off_cpu, print_threads,
                           print_regions, print_values, print_locks, print_delays, print_matrix}) {
    print(report.analysis, tables);
  }
  for (const auto& section : report.sections) section->print(tables);

  Page opening(style);
  print_title(report, opening);
  print_findings(report, opening);
  print_notes(report.notes(), opening);
  return opening.text() + tables.text();
}

}  // namespace lifeline::report
