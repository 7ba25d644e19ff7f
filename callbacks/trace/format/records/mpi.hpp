// Kinds 72 to 95: MPI.
#pragma once

#include "callbacks/trace/format/record.hpp"

namespace lifeline::format {

// `id` is this process's own; `key` is the same in every member. `members` are world ranks.
LIFELINE_RECORD(Communicator, communicator, 72, process, (Number, id), (Number, key),
                (Number, size), (List, members), (Text, name));

// `peer` is a world rank. `order` counts up as the process posts sends or receives.
LIFELINE_RECORD(MpiSend, mpi_send, 73, fact, (Number, communicator), (Number, peer), (Number, tag),
                (Number, bytes), (Number, order));
LIFELINE_RECORD(MpiReceive, mpi_receive, 74, fact, (Number, communicator), (Number, peer),
                (Number, tag), (Number, bytes), (Number, order));

// `root` is a world rank, or -1.
LIFELINE_RECORD(MpiCollective, mpi_collective, 75, fact, (Number, communicator), (Signed, root),
                (Number, bytes_sent), (Number, bytes_received));

LIFELINE_RECORD(MpiOneSided, mpi_one_sided, 76, fact, (Number, window), (Signed, target),
                (Number, bytes_put), (Number, bytes_got));

LIFELINE_RECORD(MpiFile, mpi_file, 77, fact, (Number, bytes_read), (Number, bytes_written));

// The region stands for this many failed polls, which took `ticks` in all.
LIFELINE_RECORD(FailedPolls, failed_polls, 78, fact, (Number, count), (Number, ticks));

}  // namespace lifeline::format
