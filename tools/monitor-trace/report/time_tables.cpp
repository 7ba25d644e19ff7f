// How the time of ranks, processes and threads divides. When they are too many to list, those that
// are alike share a row, so that the rows always add up to the whole.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "tools/monitor-trace/analysis/thread_sums.hpp"
#include "tools/monitor-trace/report/labels.hpp"
#include "tools/monitor-trace/report/tables.hpp"
#include "tools/monitor-trace/report/units.hpp"

namespace lifeline::report {
namespace {

using analysis::Analysis;
using analysis::ProcessProfile;
using analysis::ThreadProfile;
using analysis::TimeSplit;

struct Row {
  std::string label = {};
  std::string kind = {};  // what it has in common with those that it may share a row with
  std::string ending = {};
  uint64_t members = 0, threads = 0;
  double elapsed = 0;
  TimeSplit time = {};
  analysis::Counts counters = {};

  void add(const Row& other) {
    ending = members == 0 || ending == other.ending ? other.ending : "various";
    members += other.members;
    threads += other.threads;
    elapsed += other.elapsed;
    time.add(other.time);
    counters.add(other.counters);
  }
};

Row row_of(const ProcessProfile& profile) {
  const reader::Process& process = *profile.process;
  const std::string what = process.forked
                               ? "fork of " + program_name(process)
                               : process.program() + process.command.substr(process.program_length);
  return {
      .label = process.is_mpi ? process_label(process) : fmt::format("{} {}", process.pid, what),
      .kind = process.forked ? what : program_name(process),
      .ending = ending_label(process),
      .members = 1,
      .threads = profile.thread_count,
      .elapsed = static_cast<double>(profile.span.length()),
      .time = profile.awake,
      .counters = profile.counters};
}

Row row_of(const Analysis& analysis, const ThreadProfile& thread) {
  const reader::Process& process = analysis.run.processes[thread.process];
  const std::string role = thread_role(analysis.run, thread);
  Row row{.label = thread_numbers(thread) + ' ' + role,
          .kind = role == thread.name ? std::string(analysis::name_stem(role)) : role,
          .members = thread.count,
          .elapsed = static_cast<double>(thread.life()),
          .time = thread.time,
          .counters = thread.counters};
  if (analysis.profile.processes.size() > 1) {
    row.label = fmt::format(
        "{}: {}", process.is_mpi ? process_label(process) : std::to_string(process.pid), row.label);
    row.kind = fmt::format("{} in {}", row.kind, program_name(process));
  }
  if (thread.ending == format::ThreadEnding::cancelled) row.ending = "cancelled";
  return row;
}

// Takes rows one at a time, and groups them by kind if there will be too many.
class Rows {
 public:
  Rows(size_t expected, size_t limit) : limit_(limit), grouping_(expected > limit) {}

  void add(Row row) { grouping_ ? groups_[row.kind].add(row) : rows_.push_back(std::move(row)); }

  std::vector<Row> finish(std::string_view noun) {
    for (auto& [kind, group] : groups_) {
      group.label = group.members == 1 ? kind : fmt::format("{} x {}", count(group.members), kind);
      rows_.push_back(std::move(group));
    }
    if (!grouping_) return std::move(rows_);
    std::stable_sort(rows_.begin(), rows_.end(),
                     [](const Row& a, const Row& b) { return a.time.busy() > b.time.busy(); });
    if (rows_.size() > limit_) {
      Row& rest = rows_[limit_ - 1];
      for (size_t i = limit_; i < rows_.size(); ++i) rest.add(rows_[i]);
      rest.label = counted(rest.members, "other " + std::string(noun));
      rows_.resize(limit_);
    }
    return std::move(rows_);
  }

 private:
  size_t limit_;
  bool grouping_;
  std::vector<Row> rows_;
  std::map<std::string, Row> groups_;
};

void print_rows(const Analysis& analysis, const std::vector<Row>& rows, const char* title,
                Page& page) {
  if (rows.empty()) return;
  const auto any = [&](auto test) { return std::any_of(rows.begin(), rows.end(), test); };
  const std::pair<const char*, reader::Time (*)(const TimeSplit&)> shares[] = {
      {"useful", [](const TimeSplit& t) { return t.useful(); }},
      {"MPI", [](const TimeSplit& t) { return t.mpi(); }},
      {"OpenMP", [](const TimeSplit& t) { return t.openmp(); }},
      {"locks", [](const TimeSplit& t) { return t.locks(); }},
      {"idle", [](const TimeSplit& t) { return t.other_waits(); }},
      {"paused", [](const TimeSplit& t) { return t.paused; }}};
  const bool has_threads = any([](const Row& row) { return row.threads > row.members; });

  Table table{{{"", true}, {"threads"}, {"time"}}};
  for (const Row& row : rows)
    table.rows.push_back({row.label, has_threads ? count(row.threads) : "", duration(row.elapsed)});
  const auto add_column = [&](Table::Column column, auto cell) {
    table.columns.push_back(std::move(column));
    for (size_t i = 0; i < rows.size(); ++i) table.rows[i].push_back(cell(rows[i]));
  };
  for (const auto& share : shares) {
    const auto percent = [&](const Row& row) {
      return analysis::percent(share.second(row.time), row.time.recorded() + row.time.paused);
    };
    if (any([&](const Row& row) { return percent(row) >= 0.05; })) {
      add_column({share.first}, [&](const Row& row) { return percentage(percent(row)); });
    }
  }
  constexpr const char* short_names[format::built_in_counter_count] = {"CPU", "faults", "switches"};
  for (uint32_t i = 0; i < analysis.run.counters.size(); ++i) {
    add_column({i < format::built_in_counter_count ? short_names[i] : analysis.run.counters[i]},
               [&](const Row& row) { return counter_text(row.counters, i); });
  }
  add_column({"end", true}, [](const Row& row) { return row.ending; });
  page.heading(title, any([](const Row& row) { return row.members > 1; })
                          ? "a row for several holds their sums"
                          : "");
  page.table(std::move(table));
}

// Of many ranks, the few with the most and the least work say the most.
void keep_extremes(std::vector<Row>& ranks, size_t limit) {
  if (ranks.size() <= limit) return;
  std::stable_sort(ranks.begin(), ranks.end(),
                   [](const Row& a, const Row& b) { return a.time.useful() > b.time.useful(); });
  const size_t each_end = std::max<size_t>(limit / 3, 1) - (limit < 3);
  const auto first = ranks.begin() + each_end, last = ranks.end() - each_end;
  for (auto row = first + 1; row != last; ++row) first->add(*row);
  first->label = fmt::format("{} between", counted(first->members, "rank"));
  ranks.erase(first + 1, last);
}

}  // namespace

void print_processes(const Analysis& analysis, Page& page) {
  const auto& processes = analysis.profile.processes;
  std::vector<Row> ranks;
  Rows others(processes.size() - analysis.profile.ranks, page.style().rows);
  for (const ProcessProfile& process : processes) {
    process.process->is_mpi ? ranks.push_back(row_of(process)) : others.add(row_of(process));
  }
  keep_extremes(ranks, page.style().rows);
  print_rows(analysis, ranks, "Ranks", page);
  print_rows(analysis, others.finish("process"), ranks.empty() ? "Processes" : "Other processes",
             page);
}

// Elapsed time passes for work also while a thread has no processor, which is worth a warning.
void print_time_off_cpu(const Analysis& analysis, Page& page) {
  double useful = 0, off_cpu = 0;
  for (const ThreadProfile& thread : analysis.profile.threads) {
    const auto cpu_time = thread.counters.of(reader::cpu_time_counter);
    if (!cpu_time) continue;
    useful += thread.time.useful();
    off_cpu += std::max<double>(thread.time.useful() - static_cast<double>(*cpu_time), 0);
  }
  if (off_cpu < useful / 4 || off_cpu < 1e8) return;
  page.paragraph(
      fmt::format("At least {} of the useful time was not on a processor: threads slept, did I/O "
                  "or waited for a core.",
                  percentage(analysis::percent(off_cpu, useful))));
}

// A process's only thread has its row already.
void print_threads(const Analysis& analysis, Page& page) {
  size_t count = 0;
  for (const ProcessProfile& process : analysis.profile.processes) {
    if (process.thread_count > 1) count += process.thread_count;
  }
  Rows rows(count, page.style().rows);
  for (const ProcessProfile& process : analysis.profile.processes) {
    if (process.thread_count == 1) continue;
    for (const ThreadProfile& thread : process.threads) rows.add(row_of(analysis, thread));
  }
  print_rows(analysis, rows.finish("thread"), "Threads", page);
}

}  // namespace lifeline::report
