#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tools/monitor-trace/report/labels.hpp"
#include "tools/monitor-trace/report/tables.hpp"
#include "tools/monitor-trace/report/units.hpp"

namespace lifeline::report {
namespace {

using analysis::Analysis;
using analysis::MatrixCell;

using Grid = std::vector<std::vector<double>>;  // bytes; below 0 where no message went

Grid grid_of(const std::vector<MatrixCell>& matrix, int64_t ranks, int64_t ranks_per_cell) {
  const size_t size = (ranks + ranks_per_cell - 1) / ranks_per_cell;
  Grid grid(size, std::vector<double>(size, -1));
  for (const MatrixCell& cell : matrix) {
    double& sum = grid[cell.from / ranks_per_cell][cell.to / ranks_per_cell];
    sum = std::max(sum, 0.0) + cell.bytes;
  }
  return grid;
}

void print_amounts(const Grid& grid, Page& page) {
  Table table{{{""}}};
  for (size_t rank = 0; rank < grid.size(); ++rank) {
    table.columns.push_back({fmt::format("to {}", rank)});
    auto& row = table.rows.emplace_back(1, fmt::format("from {}", rank));
    for (const double sum : grid[rank]) row.push_back(sum < 0 ? "-" : bytes(sum));
  }
  page.table(std::move(table));
}

void print_shades(const Grid& grid, int64_t ranks_per_cell, Page& page) {
  constexpr std::string_view shades = ":-=+*#@";
  double most = 1;
  for (const auto& row : grid) most = std::max(most, *std::max_element(row.begin(), row.end()));
  const std::string legend[] = {"Senders run down and receivers across,",
                                counted(ranks_per_cell, "rank") + " to a cell.",
                                fmt::format("@ is up to {}, and each of", bytes(most)),
                                "# * + = - : half of the one before."};
  for (size_t from = 0; from < grid.size(); ++from) {
    std::string line = fmt::format("  {:>6} ", from * ranks_per_cell);
    for (const double sum : grid[from]) {
      const auto halvings = static_cast<size_t>(std::log2(most / std::max(sum, 1.0)));
      line +=
          {' ', sum < 0 ? '.' : shades[shades.size() - 1 - std::min(halvings, shades.size() - 1)]};
    }
    page.line(from < std::size(legend) ? line + "    " + legend[from] : line);
  }
}

}  // namespace

void print_efficiency(const Analysis& analysis, Page& page) {
  const auto& [mpi, openmp] = analysis.efficiency;
  if (!mpi && !openmp) return;
  Table table{{{"", true}, {"parallel"}, {"= load balance"}, {"x communication"}}};
  const auto add = [&](const std::string& label, double parallel, double balance,
                       double communication) {
    table.rows.push_back(
        {label, percentage(parallel), percentage(balance), percentage(communication)});
  };
  if (mpi)
    add("MPI, " + counted(mpi->ranks.size(), "rank"), mpi->parallel(), mpi->load_balance(),
        mpi->communication());
  if (openmp)
    add("OpenMP, " + counted(openmp->threads, "thread"), openmp->parallel(), openmp->load_balance(),
        openmp->communication());
  if (mpi && openmp) {
    add("both", mpi->parallel() * openmp->parallel() / 100,
        mpi->load_balance() * openmp->load_balance() / 100,
        mpi->communication() * openmp->communication() / 100);
  }
  page.heading("Efficiency",
               mpi ? "POP metrics, between MPI_Init and MPI_Finalize" : "POP metrics");
  page.table(std::move(table));
}

void print_delays(const Analysis& analysis, Page& page) {
  const analysis::Delays& senders = analysis.communication.late_senders;
  const analysis::Delays& arrivals = analysis.communication.late_arrivals;
  const auto caused = [&](size_t process) {
    return senders.caused[process] + arrivals.caused[process];
  };
  std::vector<size_t> culprits(analysis.run.processes.size());
  std::iota(culprits.begin(), culprits.end(), 0);
  std::erase_if(culprits, [&](size_t process) { return caused(process) == 0; });
  if (culprits.empty()) return;
  std::stable_sort(culprits.begin(), culprits.end(),
                   [&](size_t a, size_t b) { return caused(a) > caused(b); });
  const size_t listed = std::min(culprits.size(), (page.style().rows + 2) / 3);
  Table table{{{"", true}, {"as late sender"}, {"at collectives"}, {"share"}}};
  for (const size_t process : std::span(culprits).first(listed)) {
    table.rows.push_back(
        {process_label(analysis.run.processes[process]), duration(senders.caused[process]),
         duration(arrivals.caused[process]),
         percentage(analysis::percent(caused(process), senders.total + arrivals.total))});
  }
  page.heading("Who keeps others waiting");
  page.table(std::move(table));
  page.omitted(culprits.size() - listed, "rank");
}

void print_matrix(const Analysis& analysis, Page& page) {
  const analysis::Communication& mpi = analysis.communication;
  if (mpi.matrix.empty()) return;
  int64_t ranks = 0;
  uint64_t messages = 0;
  double total = 0;
  for (const MatrixCell& cell : mpi.matrix) {
    ranks = std::max(ranks, int64_t{std::max(cell.from, cell.to)} + mpi.ranks_per_cell);
    messages += cell.messages;
    total += cell.bytes;
  }
  page.heading("Messages", fmt::format("{} in {}", bytes(total), counted(messages, "message")));
  constexpr int64_t most_with_amounts = 8, most_shaded = 16;
  if (ranks <= most_with_amounts) return print_amounts(grid_of(mpi.matrix, ranks, 1), page);
  const int64_t ranks_per_cell = (ranks + most_shaded - 1) / most_shaded;
  print_shades(grid_of(mpi.matrix, ranks, ranks_per_cell), ranks_per_cell, page);
}

}  // namespace lifeline::report
