// Appending a record of any kind to a stream.
#pragma once

#include <algorithm>

#include "callbacks/trace/recorder/events.hpp"

namespace lifeline::trace {

// The quick way. False, with nothing written, unless the stream's tail is still as `seen`.
[[gnu::always_inline]] inline bool try_write(const Stream& stream, format::BlockHeader* tail,
                                             Progress seen, const Draft& draft, Ticks time) {
  // Keeps `known_time` well within the 48 bits that a tail holds.
  constexpr Ticks oldest_known_time = Ticks{1} << 40;
  if (stream.retry_at != 0 || draft.max_words > largest_quick_words) return false;
  const Ticks known_time = stream.known_time;
  const Ticks last = seen.time(known_time);
  time = std::max(time, last);
  if (time - known_time > oldest_known_time) return false;
  format::Word words[largest_quick_words];
  return try_append(tail, seen, words, draft.encode(draft.record, time - last, words), time);
}

// For when the tail is full or missing, or a handler got in the way.
// The caller is Uninterrupted, and alone with the stream. A time before the last record's is raised
// to that. False if the record was not written.
bool append(Stream& stream, const Draft& draft, Ticks time);

// Counts the record as lost if it is an event. Needs no guard.
void lose(Stream& stream, const Draft& draft);

}  // namespace lifeline::trace
