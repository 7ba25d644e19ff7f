// Kinds 16 to 31: what a reader needs in order to understand the rest.
#pragma once

#include "callbacks/trace/format/record.hpp"

namespace lifeline::format {

// `fields` is "name:Type name:Type ...".
LIFELINE_RECORD(KindDefinition, kind, 16, process, (Number, number), (Role, role), (Text, name),
                (Text, fields));

// What the system's clocks read at this record's time. A process writes two as it starts and more
// as it runs: interpolate between them, and extend the line beyond the first and the last.
LIFELINE_RECORD(ClockAnchor, clock_anchor, 17, process, (Number, monotonic_ns),
                (Number, realtime_ns));

// Code in [begin, end) is at its ELF address + `bias`. A module is noticed some time after it was
// loaded, so it holds its addresses from the previous unloading there until its own. `build_id` is
// in hexadecimal, or empty; then only `file_size` and `modified_ns` tell a rebuilt file.
LIFELINE_RECORD(ModuleLoad, module_load, 18, process, (Address, begin), (Address, end),
                (Address, bias), (Text, build_id), (Text, path), (Number, file_size),
                (Number, modified_ns));
LIFELINE_RECORD(ModuleUnload, module_unload, 19, process, (Address, begin));

// Something that the report should tell the user.
LIFELINE_RECORD(Note, note, 20, process, (Text, text));

// Recording stops or goes on, for all threads: a pause, or an edge of the time window.
LIFELINE_RECORD(Recording, recording, 21, process, (Number, on));

// This thread lost events just before here. The file's header counts these and all others.
LIFELINE_RECORD(Gap, gap, 22, thread, (Number, lost));

}  // namespace lifeline::format
