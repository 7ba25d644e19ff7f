// Whole synthetic runs, of any size.
#pragma once

#include <cstdint>
#include <string>

#include "tests/support/synthetic/writer.hpp"

namespace lifeline::test {

// One process whose threads share `events` entries and exits, a multiple of 10 each: "outer" calls
// "first" and "second" twice each.
void write_calls(const std::string& folder, uint64_t events, uint32_t threads = 1);

// One process with `threads` threads, in sequence beside its first; each calls "task" once.
void write_short_threads(const std::string& folder, uint32_t threads);

// One rank of a ring. Each round has 8 events: it computes for 100 us (the last rank for 150),
// sends 1,000 bytes to the next rank, receives from the one before, and joins an MPI_Allreduce.
void write_ring_rank(const SyntheticLaunch& launch, uint64_t rounds);

// All ranks, 64 to a host.
void write_ring(const std::string& folder, int ranks, uint64_t rounds);

}  // namespace lifeline::test
