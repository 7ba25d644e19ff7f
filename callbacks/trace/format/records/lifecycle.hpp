// Kinds 32 to 47: how processes and threads begin and end.
#pragma once

#include "callbacks/trace/format/record.hpp"

namespace lifeline::format {

// `forked` is 1 in a copy of the parent, and 0 in a new program; after an exec, that has the host
// and pid of the image before it. The launcher's rank and size are -1 if there was no launcher.
LIFELINE_RECORD(ProcessBegin, process_begin, 32, process, (Number, pid), (Number, parent_pid),
                (Number, forked), (Signed, launcher_rank), (Signed, launcher_size), (Text, host),
                (Text, command));

enum class ProcessEnding : uint8_t { unknown, exit, signal, exec };

// `status` is the exit status or the signal, or -1 if unknown. A killed process has none of these.
// Exit handlers may record after it, and the last one counts, since an exec can fail.
LIFELINE_RECORD(ProcessEnd, process_end, 33, process, (ProcessEnding, how), (Signed, status));

LIFELINE_RECORD(Rank, rank, 34, process, (Number, rank), (Number, size));

// The stream is this thread's until the next of these. `thread` is unique in the process image,
// and 0 for its first. `parent` is the creating thread, or -1 if that was not seen.
LIFELINE_RECORD(ThreadBegin, thread_begin, 35, thread, (Number, thread), (Number, tid),
                (Signed, parent), (Address, start_routine));

enum class ThreadEnding : uint8_t { unknown, returned, exited, cancelled, with_process };

// Destructors may still record on the thread after this. The last one counts.
LIFELINE_RECORD(ThreadEnd, thread_end, 36, thread, (ThreadEnding, how), (Text, name));

// The thread has named itself. This is all that tells the name of one that is running, or killed.
LIFELINE_RECORD(ThreadName, thread_name, 39, thread, (Text, name));

// In the creator, before the thread starts, if it does. `site` is a return address.
LIFELINE_RECORD(ThreadCreate, thread_create, 37, thread, (Number, thread), (Address, site));

// In the parent. `child` is a pid.
LIFELINE_RECORD(Fork, fork, 38, thread, (Number, child));

}  // namespace lifeline::format
