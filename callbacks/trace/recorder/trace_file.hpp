// This process's file. Threads add blocks to it side by side, with no lock. All but `count_lost`
// are called Uninterrupted, and remember why they failed.
#pragma once

#include "callbacks/trace/recorder/slot.hpp"

namespace lifeline::trace {

inline constexpr size_t largest_tail_bytes = 64 << 10;

// Also gives the process's stream its first tail, if there is room. False, after a message, if
// there is not even a place to count what is lost.
bool create_trace_file(Stream& process_stream);

// The stream's next tail, of at least this many bytes; or null.
format::BlockHeader* add_tail(const Stream& stream, size_t bytes);

// Copies a tail's records to the end of the file.
bool add_chunk(format::BlockHeader* tail);

void count_lost();

}  // namespace lifeline::trace
