// What the table's rows can do. A handler runs the call exactly once, and returns its result.
#pragma once

#include "callbacks/trace/sources/mpi/call.hpp"

namespace lifeline::trace::mpi {

using Handler = int(Call& call);

namespace on {

inline int timed(Call& call) { return call.run(); }

// polls.hpp and completion.hpp
inline Handler probe, test;
// point_to_point.cpp
Handler send, receive, post, persistent, matched_probe;
// completion.cpp
Handler start, wait, cancel, request_free;

// collectives.cpp
Handler barrier, broadcast, reduce, all_reduce, scan, gather, scatter, all_gather, all_to_all,
    reduce_scatter, neighbor_gather, neighbor_to_all;

// constructors.cpp
Handler duplicate, derive, assemble, free_handle;

// one_sided.cpp
Handler access, fetch, fence;

// files.cpp
Handler read, start_read, write;

}  // namespace on
}  // namespace lifeline::trace::mpi
