#pragma once

#include "tools/monitor-trace/export/output/sink.hpp"
#include "tools/monitor-trace/export/paraver/feed.hpp"

namespace lifeline::exports::paraver {

// Writes all the records by rising time and, at one time, by falling record type.
void merge(const Context& context, Sink& out);

}  // namespace lifeline::exports::paraver
