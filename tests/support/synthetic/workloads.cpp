#include "tests/support/synthetic/workloads.hpp"

namespace lifeline::test {

using format::RegionKind;

void write_calls(const std::string& folder, uint64_t events, uint32_t threads) {
  SyntheticProcess process({.folder = folder});
  const format::RegionId outer = process.region("outer");
  const format::RegionId inner[] = {process.region("first"), process.region("second")};
  for (uint32_t number = 0; number < threads; ++number) {
    SyntheticStream& thread = process.thread(number);
    for (uint64_t round = 0; round < events / threads / 10; ++round) {
      thread.enter(thread.now() + 10, outer);
      for (int i = 0; i < 4; ++i)
        thread.call(thread.now() + 10, thread.now() + 30 + round % 7, inner[i % 2]);
      thread.leave(thread.now() + 10, outer);
    }
    thread.end_thread(thread.now() + 10);
  }
}

void write_short_threads(const std::string& folder, uint32_t threads) {
  SyntheticProcess process({.folder = folder});
  const format::RegionId task = process.region("task");
  SyntheticStream& first = process.thread(0);
  SyntheticStream& others = process.thread(1);
  for (uint32_t number = 1; number <= threads; ++number) {
    if (number > 1) others.begin_thread(others.now() + 1000, number);
    others.call(others.now() + 1000, others.now() + 9000, task);
    const uint64_t totals[] = {10'000, 2, 1};
    others.fact(format::CounterTotals{{totals, std::size(totals)}});
    others.end_thread(others.now() + 1000, "worker");
  }
  first.end_thread(others.now());
}

void write_ring_rank(const SyntheticLaunch& launch, uint64_t rounds) {
  SyntheticProcess process(launch);
  const format::RegionId compute = process.region("compute");
  const format::RegionId send = process.region("MPI_Send", RegionKind::mpi_point_to_point);
  const format::RegionId receive = process.region("MPI_Recv", RegionKind::mpi_point_to_point);
  const format::RegionId reduce = process.region("MPI_Allreduce", RegionKind::mpi_collective);
  const uint64_t rank = launch.rank, size = launch.world_size;
  const uint64_t next = (rank + 1) % size, previous = (rank + size - 1) % size;
  const auto work_of = [&](uint64_t some_rank) -> uint64_t {
    return some_rank + 1 == size ? 150'000 : 100'000;
  };

  SyntheticStream& thread = process.thread(0);
  thread.call(0, 1'000'000, process.region("MPI_Init", RegionKind::mpi_other));
  for (uint64_t round = 0; round < rounds; ++round) {
    const uint64_t start = thread.now(), computed = start + work_of(rank);
    const uint64_t received = std::max(computed, start + work_of(previous)) + 2000;
    thread.call(start, computed, compute);
    thread.call(computed, computed + 1000, send, format::MpiSend{0, next, 7, 1000, 2 * round});
    thread.call(computed + 1000, received, receive,
                format::MpiReceive{0, previous, 7, 1000, 2 * round + 1});
    thread.call(received, start + 155'000, reduce,
                format::MpiCollective{0, -1, 8, 8, round + 1, format::Awaits::everyone});
  }
  thread.call(thread.now(), thread.now() + 100'000,
              process.region("MPI_Finalize", RegionKind::mpi_other));
  thread.end_thread(thread.now());
}

void write_ring(const std::string& folder, int ranks, uint64_t rounds) {
  for (int rank = 0; rank < ranks; ++rank) {
    write_ring_rank({.folder = folder,
                     .host = "node" + std::to_string(rank / 64),
                     .command = "./ring",
                     .pid = 1000 + static_cast<uint64_t>(rank % 64),
                     .rank = rank,
                     .world_size = ranks},
                    rounds);
  }
}

}  // namespace lifeline::test
