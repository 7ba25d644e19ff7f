// Appending where tail.hpp cannot: the tail is full or missing, or a handler got in the way.
#pragma once

#include "callbacks/trace/recorder/events.hpp"

namespace lifeline::trace {

// The caller is Uninterrupted, and alone with the stream. A time before the last record's is raised
// to that. False if the record was not written.
bool append(Stream& stream, const Draft& draft, Ticks time);

// Counts the record as lost if it is an event. Needs no guard.
void lose(Stream& stream, const Draft& draft);

}  // namespace lifeline::trace
