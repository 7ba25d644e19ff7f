#pragma once

#include <fmt/core.h>

#include <cstring>
#include <optional>
#include <string>

#include "callbacks/trace/format/file.hpp"
#include "tools/monitor-trace/reader/damage.hpp"
#include "tools/monitor-trace/reader/input_file.hpp"

namespace lifeline::reader {

// Nothing if this is no trace file, of whatever version; `damage` then says why.
inline std::optional<format::FileHeader> read_file_header(const InputFile& file,
                                                          const std::string& path, Damage& damage) {
  format::FileHeader header;
  if (file.error() != 0) {
    damage.add(path,
               fmt::format("skipped, as it cannot be opened ({})", std::strerror(file.error())));
  } else if (!file.read(0, header)) {
    damage.add(path, fmt::format("skipped, as it is truncated at byte {}", file.size()));
  } else if (header.magic != format::file_magic) {
    damage.add(path, "skipped, as it does not begin like a trace file");
  } else {
    return header;
  }
  return {};
}

}  // namespace lifeline::reader
