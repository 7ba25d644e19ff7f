#include "tests/report/fixture.hpp"
#include "tools/monitor-trace/analysis/trace.hpp"

namespace lifeline::test {
namespace {

using format::MpiReceive;
using format::MpiSend;

struct Rank {
  explicit Rank(const SyntheticLaunch& launch) : process(launch) {}

  template <class... Facts>
  void call(uint64_t begin, uint64_t end, const char* name, const Facts&... facts) {
    thread.call(begin, end, process.region(name, RegionKind::mpi_point_to_point), facts...);
  }

  SyntheticProcess process;
  SyntheticStream& thread = process.thread(0);
};

// The sending and the arrival time of each matched message.
std::vector<std::pair<int64_t, int64_t>> flights(const Folder& folder) {
  std::vector<std::pair<int64_t, int64_t>> times;
  const analysis::Trace trace(reader::list_runs(folder.path).back());
  trace.exchanges().for_each_message([&](const analysis::Message& message) {
    if (message.matched()) times.emplace_back(message.sender.begin, message.receiver.end);
  });
  return times;
}

TEST_CASE("messages pair in the order of posting, around cancelled and unrecorded ones") {
  const Folder folder;
  {
    Rank sender(folder.rank(0, 2)), receiver(folder.rank(1, 2));
    for (uint64_t i = 0; i < 5; ++i)
      sender.call(10 + i, 11 + i, "MPI_Isend", MpiSend{0, 1, 7, 8, i});
    sender.call(20, 21, "MPI_Send", MpiSend{0, 1, 9, 8, 5});
    sender.thread.fact(format::MpiCancelledSend{0, 1, 7, 2});
    receiver.thread.fact(format::MpiUnrecorded{0, 0, 7, 0, 2, 0});
    receiver.call(100, 110, "MPI_Wait", MpiReceive{0, 0, 7, 8, 2});
    receiver.call(200, 210, "MPI_Wait", MpiReceive{0, 0, 7, 8, 1});
    receiver.call(300, 310, "MPI_Recv", MpiReceive{0, 0, 8, 8, 3});
  }
  CHECK(flights(folder) == decltype(flights(folder)){{13, 210}, {14, 110}});
  const json messages = folder.report()["messages"];
  CHECK(messages["sent"] == 5);
  CHECK(messages["unmatched_sends"] == 3);
  CHECK(messages["unmatched_receives"] == 1);
}

TEST_CASE("a wait for several messages is charged once, to the last sender") {
  const Folder folder;
  {
    Rank receiver(folder.rank(0, 3)), early(folder.rank(1, 3)), late(folder.rank(2, 3));
    early.call(300, 310, "MPI_Send", MpiSend{0, 0, 0, 8, 0});
    late.call(600, 610, "MPI_Send", MpiSend{0, 0, 0, 8, 0});
    receiver.call(100, 620, "MPI_Waitall", MpiReceive{0, 1, 0, 8, 0}, MpiReceive{0, 2, 0, 8, 1});
    early.call(900, 910, "MPI_Send", MpiSend{0, 0, 0, 8, 1});
    receiver.call(700, 905, "MPI_Probe");
    receiver.call(905, 920, "MPI_Recv", MpiReceive{0, 1, 0, 8, 2});
  }
  const json ranks = folder.report()["late_senders"]["ranks"];
  CHECK(ranks[0]["waited_ns"] == 700);
  CHECK(ranks[1]["caused_ns"] == 200);
  CHECK(ranks[2]["caused_ns"] == 500);
}

TEST_CASE("a collective's members wait only for those that they need") {
  using format::Awaits;
  const auto [awaits, expected] = GENERATE(table<Awaits, int>({{Awaits::everyone, 200 + 100},
                                                               {Awaits::root, 100},
                                                               {Awaits::root_awaits, 100},
                                                               {Awaits::nobody, 0}}));
  const Folder folder;
  for (int rank = 0; rank < 3; ++rank) {
    Rank(folder.rank(rank, 3))
        .call(100 * (rank + 1), 400, "MPI_Collective",
              format::MpiCollective{0, 1, 8, 8, 1, awaits});
  }
  CHECK(folder.report()["collective_waits"]["wait_ns"] == expected);
}

TEST_CASE("a ring has the efficiency, findings and matrix that were built into it") {
  const Folder folder;
  write_ring(folder.path, 4, 10);
  const json report = folder.report();
  CHECK(near(report["efficiency"]["mpi"]["load_balance_percent"], 75));
  CHECK(near(report["efficiency"]["mpi"]["communication_percent"], 100 * 150 / 155.0));
  CHECK(near(report["efficiency"]["mpi"]["parallel_percent"], 100 * 112.5 / 155));
  double losses = 0;
  for (const json& finding : report["findings"])
    losses += finding["kind"] == "hot_region" ? 0 : finding["percent"].get<double>();
  CHECK(near(losses, 100 - 100 * 112.5 / 155));
  CHECK(report["findings"][0]["kind"] == "load_imbalance");
  CHECK(report["findings"][0]["rank"] == 3);
  CHECK(report["messages"]["matrix"][3] ==
        json{{"from", 3}, {"to", 0}, {"messages", 10}, {"bytes", 10'000}});
}

TEST_CASE("hosts with equal pids and wrong clocks give the same figures") {
  const Folder right, wrong;
  const int64_t errors[] = {0, 90'000'000'000, -3'000'000, 40'000};
  for (int rank = 0; rank < 4; ++rank) {
    write_ring_rank(right.rank(rank, 4), 50);
    write_ring_rank({.folder = wrong.path,
                     .host = "host" + std::to_string(rank),
                     .rank = rank,
                     .world_size = 4,
                     .clock_error_ns = errors[rank]},
                    50);
  }
  const json expected = right.report(), report = wrong.report();
  CHECK(expected["clocks"]["largest_shift_ns"] == 0);
  CHECK(report["clocks"]["backwards_before"] > 0);
  CHECK(report["clocks"]["backwards_after"] == 0);
  CHECK(report["regions"] == expected["regions"]);
  CHECK(near(report["run"]["duration_ns"], expected["run"]["duration_ns"], 10'000));
  CHECK(near(report["findings"][0]["percent"], expected["findings"][0]["percent"], 3));
  CHECK(report["late_senders"] == expected["late_senders"]);
  CHECK(has_note(report, "clocks disagreed"));
}

TEST_CASE("clocks that drift apart leave no message going backwards") {
  const Folder folder;
  const double drifts[] = {0, 1e-3, -2e-3, 5e-4, 0, -1e-4};
  for (int rank = 0; rank < 6; ++rank) {
    write_ring_rank({.folder = folder.path,
                     .host = "host" + std::to_string(rank),
                     .rank = rank,
                     .world_size = 6,
                     .clock_error_ns = rank * 7'000'000,
                     .clock_drift = drifts[rank]},
                    1000);
  }
  const json report = folder.report();
  CHECK(report["clocks"]["backwards_before"] > 0);
  CHECK(report["clocks"]["backwards_after"] == 0);
  CHECK(near(report["run"]["duration_ns"], 156.1e6, 1e6));
  CHECK(near(report["efficiency"]["mpi"]["load_balance_percent"], 100 * 650 / 900.0, 1));
}

TEST_CASE("two jobs in one run keep their messages apart") {
  const Folder folder;
  for (int job = 0; job < 2; ++job) {
    for (int rank = 0; rank < 2; ++rank) {
      SyntheticLaunch launch = folder.rank(rank, 2);
      launch.pid += 10 * job;
      launch.clock_error_ns = job * 1'000'000'000LL;
      write_ring_rank(launch, 10);
    }
  }
  const json report = folder.report();
  CHECK(report["messages"]["matched"] == 40);
  CHECK(report["clocks"]["backwards_before"] == 0);
  CHECK(near(report["efficiency"]["mpi"]["parallel_percent"], 100 * 125 / 155.0));
}

}  // namespace
}  // namespace lifeline::test
