#pragma once

#include <array>
#include <span>

#include "tools/monitor-trace/export/output/sink.hpp"
#include "tools/monitor-trace/export/paraver/batch.hpp"
#include "tools/monitor-trace/export/paraver/messages.hpp"

namespace lifeline::exports::paraver {

// Puts batches and the run's messages in time order, and writes them as the lines of a .prv file.
class Lines {
 public:
  Lines(const Request& request, const Rows& rows, Sink& out);

  // Empties the batch. What begins at `until` or later is kept for a later call.
  void write(Batch& batch, Time until);

 private:
  // A record's ":cpu:application:task:thread". A copy of fixed size is the quickest.
  struct Object {
    std::array<char, 31> text;
    uint8_t size;
  };

  std::span<const Record> sort_into(std::vector<Record>& kept, std::vector<Record>& added,
                                    Time until);
  char* begin_line(char kind, uint32_t row, Time time);
  char* put_object(char* out, uint32_t row, Time time) const;
  void end_line(char* end);
  void write_event(std::span<const Record>& events);
  void write_state(const Record& state);
  void write_message(const Transfer& message);

  Sink& out_;
  std::vector<Object> objects_;  // by row
  Transfers transfers_;
  Transfers::Cursor messages_{transfers_};
  Batch kept_;
  std::vector<Record> spare_;
};

}  // namespace lifeline::exports::paraver
