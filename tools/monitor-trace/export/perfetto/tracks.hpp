#pragma once

#include <optional>
#include <string_view>

#include "tools/monitor-trace/export/perfetto/sequence.hpp"
#include "tools/monitor-trace/export/rows.hpp"

namespace lifeline::exports::perfetto {

// A track's uuid has its owner in the high half, and 0 or the number of a child in the low half.
inline uint64_t track_of(const Row& row) { return (2 * uint64_t{row.index} + 1) << 32; }
inline uint64_t track_of(const reader::Process& process) {
  return (2 * uint64_t{process.index} + 2) << 32;
}

// Describes the track of each process and row.
void describe_tracks(Sequence& sequence, const Rows& rows);

// A track under another. With a unit it holds a counter.
void describe_child(Sequence& sequence, uint64_t uuid, std::string_view name,
                    std::optional<Unit> unit = {});

}  // namespace lifeline::exports::perfetto
