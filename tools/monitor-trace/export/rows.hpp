#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "tools/monitor-trace/export/request.hpp"
#include "tools/monitor-trace/reader/visitor.hpp"

namespace lifeline::exports {

using reader::Time;

// A line of a timeline: one thread, or several of one process that never overlap.
struct Row {
  const reader::Process* process;
  const reader::Stream* stream;
  uint32_t index = 0;          // in Rows::all
  uint32_t process_place = 0;  // in Rows::by_process
  uint32_t place = 0;          // among its process's rows
  uint64_t threads = 0;
  uint32_t number = 0;  // of its first thread
  uint64_t tid = 0;     // likewise
  Time begin = 0, end = 0;
  uint64_t crossings = 0;
  bool sleeps = false;  // Outside regions it is in some call that is not traced, and hardly runs.
  std::string role;     // of its first thread
  std::string name;     // plain text
};

// Which selected thread goes on which row. A thread that takes over the recorder's slot of an ended
// one can share its row, so a process needs no more rows than it had threads at one time.
class Rows {
 public:
  // Unless the request says otherwise, a process with more threads than this shares rows.
  static constexpr size_t many_threads = 64;
  // A request for a row each is refused for more than these.
  static constexpr size_t most_unshared = 100'000;

  // Throws Failure if no thread is selected.
  explicit Rows(const Request& request);

  // Process by process, each by thread number.
  const std::vector<Row>& all() const { return rows_; }

  // The rows of each process that has any.
  const std::vector<std::span<const Row>>& by_process() const { return by_process_; }

  // Null if that thread is not selected. Give the stream if it is known: damage can make two
  // streams claim one thread.
  const Row* find(uint32_t process, uint32_t thread, const reader::Stream* stream = nullptr) const;

  // From the first row's begin to the last end.
  reader::Interval span() const { return span_; }

 private:
  struct Placement {
    uint32_t thread, row;
  };

  std::vector<Row> rows_;
  std::vector<std::span<const Row>> by_process_;
  std::vector<std::vector<Placement>> placements_;  // by index into Run::processes, then by thread
  reader::Interval span_{reader::never, 0};
};

}  // namespace lifeline::exports
