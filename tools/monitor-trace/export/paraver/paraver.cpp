// Paraver's three files: the records (.prv), their legend (.pcf) and the names of the rows (.row).
// A process is a task, so an MPI rank's task is its rank + 1.

#include <ctime>

#include "tools/monitor-trace/export/formats.hpp"
#include "tools/monitor-trace/export/hosts.hpp"
#include "tools/monitor-trace/export/paraver/merge.hpp"
#include "tools/monitor-trace/report/labels.hpp"
#include "tools/monitor-trace/report/page.hpp"

namespace lifeline::exports {
namespace {

using namespace paraver;

// With more rows than this, streams are read a little at a time and keep no file open.
constexpr size_t few_rows = 32;

// A node is given a CPU for each of its rows.
void write_header(const Context& context, const Hosts& hosts, ByteBuffer& out) {
  const auto start =
      static_cast<std::time_t>(context.request.run.start_realtime_ns / 1'000'000'000);
  std::tm calendar{};
  char date[32];
  std::strftime(date, sizeof date, "%d/%m/%Y at %H:%M", localtime_r(&start, &calendar));
  out.add("#Paraver (", date, "):", context.rows.span().end, "_ns:", hosts.all.size());
  char separator = '(';
  for (const Hosts::Host& host : hosts.all) out.add(std::exchange(separator, ','), host.rows);
  const auto& tasks = context.rows.by_process();
  out.add("):1:", tasks.size());
  for (size_t task = 0; task < tasks.size(); ++task) {
    out.add(task == 0 ? '(' : ',', tasks[task].size(), ':', hosts.of_process[task] + 1);
  }
  const auto& communicators = context.communicators.all();
  out.add("),", communicators.size(), '\n');
  for (size_t i = 0; i < communicators.size(); ++i) {
    out.add("c:1:", i + 1, ':', communicators[i].members.size());
    for (const uint32_t member : communicators[i].members) out.add(':', member + 1);
    out.add('\n');
  }
}

void write_row_names(const Rows& rows, const Hosts& hosts, ByteBuffer& out) {
  const auto label = [](const Row& row) {
    return report::printable(report::process_label(*row.process));
  };
  out.add("# ", signature, "\n\nLEVEL NODE SIZE ", hosts.all.size(), '\n');
  for (const Hosts::Host& host : hosts.all) out.add(host.name, '\n');
  out.add("\nLEVEL TASK SIZE ", rows.by_process().size(), '\n');
  for (const std::span<const Row> own : rows.by_process()) out.add(label(own.front()), '\n');
  out.add("\nLEVEL THREAD SIZE ", rows.all().size(), '\n');
  for (const Row& row : rows.all()) out.add(label(row), ": ", row.name, '\n');
}

}  // namespace

void write_paraver(const Request& request) {
  const Rows rows(request);
  const Hosts hosts(rows);
  const Communicators communicators(request.run, rows);
  Legend legend(request.run);
  const Context context{
      request, rows, communicators, legend,
      rows.all().size() <= few_rows ? reader::Buffering::whole_blocks : reader::Buffering::frugal};
  write_file(request.destination, ".prv", [&](Sink& out) {
    write_header(context, hosts, out);
    merge(context, out);
    out.add("# ", signature, '\n');
  });
  write_file(request.destination, ".pcf", [&](Sink& out) { legend.write(out); });
  write_file(request.destination, ".row", [&](Sink& out) { write_row_names(rows, hosts, out); });
}

}  // namespace lifeline::exports
