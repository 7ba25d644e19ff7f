#include "tools/monitor-trace/report/report.hpp"

#include <algorithm>
#include <tuple>

#include "tools/monitor-trace/report/call_paths_section.hpp"
#include "tools/monitor-trace/report/causal_section.hpp"
#include "tools/monitor-trace/report/notes.hpp"

namespace lifeline::report {
namespace {

const std::vector<SectionMaker> section_makers{make_call_paths_section, make_causal_section};

constexpr double least_percent = 1;

}  // namespace

Report::Report(const Input& input) : input(input), analysis(input.trace, input.selection) {
  if (analysis.profile.processes.empty()) input.refuse_filters();
  find_mpi_losses(analysis, findings);
  find_thread_losses(analysis, findings);
  for (const SectionMaker make : section_makers) {
    if (auto section = make(input, analysis))
      sections.emplace_back(std::move(section))->add_findings(findings);
  }
  std::erase_if(findings, [](const Finding& finding) { return finding.percent < least_percent; });
  std::stable_sort(findings.begin(), findings.end(), [](const Finding& a, const Finding& b) {
    return std::tie(a.is_loss, a.percent) > std::tie(b.is_loss, b.percent);
  });
}

std::vector<std::string> Report::notes() const {
  std::vector<std::string> notes = notes_on(analysis);
  for (const auto& section : sections) section->add_notes(notes);
  if (analysis.profile.events + analysis.profile.lost == 0 && sections.empty())
    notes.push_back(why_empty(analysis));
  return notes;
}

}  // namespace lifeline::report
