// Kinds 72 to 95: MPI. Every rank in these is a world rank, and wildcards are resolved.
//
// A channel is a communicator's key, a sender, a receiver and a tag. Sort a channel's sends by
// `order`, and its receives too: the n-th send is the n-th receive.
#pragma once

#include "callbacks/trace/format/record.hpp"

namespace lifeline::format {

// `id` is this process's own, and never used twice; `key` is the same in every member. An empty
// `members` stands for 0 to size - 1. An intercommunicator lists both of its groups. A window has
// such a record too. `name` is that of a predefined communicator, or of the call that made it.
LIFELINE_RECORD(Communicator, communicator, 72, process, (Number, id), (Number, key),
                (Number, size), (List, members), (Text, name));

// Continues a list of members that is too long for one record.
LIFELINE_RECORD(MoreMembers, more_members, 79, process, (Number, id), (List, members));

// `order` counts up as the process posts sends or receives. A send lies in the call that starts it.
// A receive lies in the call that completes it, such as MPI_Waitall, or in its matched probe; so
// receives need not be written in `order`. A cancelled receive has no record.
LIFELINE_RECORD(MpiSend, mpi_send, 73, fact, (Number, communicator), (Number, peer), (Number, tag),
                (Number, bytes), (Number, order));
LIFELINE_RECORD(MpiReceive, mpi_receive, 74, fact, (Number, communicator), (Number, peer),
                (Number, tag), (Number, bytes), (Number, order));

// The send with this `order` was cancelled, and takes no place in its channel.
LIFELINE_RECORD(MpiCancelledSend, mpi_cancelled_send, 80, thread, (Number, communicator),
                (Number, peer), (Number, tag), (Number, order));

// Messages that have no record, because recording was off or their request was freed. They take
// this many places among the channel's sends and receives, at `order`.
LIFELINE_RECORD(MpiUnrecorded, mpi_unrecorded, 81, thread, (Number, communicator), (Number, peer),
                (Number, tag), (Number, sends), (Number, receives), (Number, order));

// Whose arrival a member of a collective call needs before it can leave.
enum class Awaits : uint8_t {
  everyone,
  root,         // A broadcast or a scatter.
  root_awaits,  // A reduction or a gather: the root needs everyone.
  some,         // A scan, or an exchange among neighbours.
  nobody,       // The call only starts the operation.
};

// `root` is -1 if there is none. The bytes are those of this member's own buffers. `sequence`
// counts the communicator's collective calls from 1, alike in every member; it is 0 for the start
// of a persistent one.
LIFELINE_RECORD(MpiCollective, mpi_collective, 75, fact, (Number, communicator), (Signed, root),
                (Number, bytes_sent), (Number, bytes_received), (Number, sequence),
                (Awaits, awaits));

// `window` is the id of a Communicator record.
LIFELINE_RECORD(MpiOneSided, mpi_one_sided, 76, fact, (Number, window), (Signed, target),
                (Number, bytes_put), (Number, bytes_got));

LIFELINE_RECORD(MpiFile, mpi_file, 77, fact, (Number, bytes_read), (Number, bytes_written));

// The region stands for this many failed polls, which took `ticks` in all. It ends with the last
// of them, and is as long as `ticks`.
LIFELINE_RECORD(FailedPolls, failed_polls, 78, fact, (Number, count), (Number, ticks));

}  // namespace lifeline::format
