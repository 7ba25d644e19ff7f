#pragma once

#include <cstdint>
#include <string>

#include "callbacks/trace/format/records/lifecycle.hpp"
#include "tools/monitor-trace/reader/record_cursor.hpp"

namespace lifeline::reader {

struct Launch {
  std::string command;
  int64_t rank = -1, world_size = -1;
};

// How a file's process was started, without opening its whole run.
inline Launch peek_at_launch(const std::string& path) {
  Damage reported_when_opened;
  const BlockIndex index = index_blocks(InputFile(path), path, reported_when_opened);
  RecordCursor cursor(path, index.process, reported_when_opened);
  for (format::RawRecord record; cursor.next(record);) {
    if (!record.is<format::ProcessBegin>()) continue;
    const auto begin = record.as<format::ProcessBegin>();
    return {std::string(begin.command), begin.launcher_rank, begin.launcher_size};
  }
  return {};
}

}  // namespace lifeline::reader
