#include "tools/monitor-trace/reader/walker.hpp"

#include <cstring>
#include <random>

#include "tests/report/fixture.hpp"
#include "tools/monitor-trace/analysis/trace.hpp"
#include "tools/monitor-trace/support/radix_sort.hpp"
#include "tools/monitor-trace/support/sorter.hpp"

namespace lifeline::test {
namespace {

using reader::Time;

// Keeps what it is told, and counts each breach of the Visitor's promises.
struct Log : reader::Visitor {
  void note(int what, Time time) {
    breaches += !entries.empty() && time < entries.back().second;
    breaches += time < not_before;
    entries.emplace_back(what, time);
  }

  void begin_thread(const reader::Thread& thread) { note(-1, thread.begin); }
  void record(const format::RawRecord&, Time now, reader::Call*) { note(-2, now); }

  void end_thread(const reader::Thread& thread) {
    note(-3, thread.end);
    breaches += !open.empty();
  }

  void enter(reader::Call& call) {
    note(call.region, call.begin);
    open.push_back(call.region);
  }

  void leave(const reader::Call& call, Time now, reader::Exit) {
    note(call.region, now);
    breaches += open.back() != call.region;
    open.pop_back();
    self += now - call.begin - call.inner;
  }

  std::vector<std::pair<int, Time>> entries;
  std::vector<uint32_t> open;
  Time self = 0, not_before = 0;
  int breaches = 0;
};

void write_chaos(const std::string& folder, std::mt19937& random) {
  SyntheticProcess process({.folder = folder, .block_words = 3000});
  SyntheticStream& stream = process.thread(0);
  for (uint32_t i = 0, threads = 0; i < 10'000; ++i) {
    const uint64_t now = stream.now() + (random() % 50 == 0 ? 100'000 : random() % 100);
    const unsigned which = random() % 6;
    const auto region = process.region(std::to_string(which),
                                       which < 3 ? RegionKind::function : RegionKind::annotation);
    if (const unsigned action = random() % 1000; action == 0) {
      stream.end_thread(now, std::string(5000, 'n'));
      stream.begin_thread(now + 10, ++threads);
    } else if (action < 5) {
      stream.add(now, format::Gap{1});
    } else if (action < 100) {
      stream.add(now, format::Value{region, action});
    } else {
      action < 500 ? stream.enter(now, region) : stream.leave(now, region);
    }
  }
}

TEST_CASE("any records are walked in order and nested, alike in steps and at once") {
  std::mt19937 random(GENERATE(1, 2, 3, 4, 5));
  const Folder folder;
  write_chaos(folder.path, random);
  const analysis::Trace trace(reader::list_runs(folder.path).back());
  const reader::Run& run = trace.run();
  const reader::Process& process = run.processes.front();
  const auto walk = [&](Time from, Time to) {
    reader::Selection selection;
    selection.from = from;
    selection.to = to;
    Log whole, stepped;
    reader::Walker(run, process, process.blocks.threads.front(), selection, whole).advance();
    reader::Walker frugal(run, process, process.blocks.threads.front(), selection, stepped,
                          reader::Buffering::frugal);
    while ((stepped.not_before = frugal.next_time()) != reader::never)
      frugal.advance(stepped.not_before);
    CHECK(whole.breaches + stepped.breaches == 0);
    CHECK(bool(whole.entries == stepped.entries));
    return whole.self;
  };
  const Time middle = random() % run.end;
  CHECK(walk(-reader::never, middle) + walk(middle, reader::never) ==
        walk(-reader::never, reader::never));
  CHECK(run.damage.sentences().empty());
}

TEST_CASE("a tail that a running process has used again is read from its chunk") {
  const Folder folder;
  write_calls(folder.path, 100);
  const std::string path = files_under(folder.path).front();
  std::string bytes = read_file(path);
  const size_t at = bytes.find(std::string("CHNK\1\0\0\0", 8));
  const std::string chunk = bytes.substr(at);
  format::BlockHeader tail{};
  std::memcpy(&tail, chunk.data(), sizeof tail);
  tail.type = format::BlockType::tail;
  tail.check = tail.expected_check();
  std::memcpy(&bytes[at], &tail, sizeof tail);
  write_file(path, bytes);
  const analysis::Trace trace(reader::list_runs(folder.path).back());

  ++tail.sequence;
  std::memset(&bytes[at], 0, chunk.size());
  std::memcpy(&bytes[at], &tail, sizeof tail);
  write_file(path, bytes + chunk);
  Log log;
  const reader::Process& process = trace.run().processes.front();
  reader::Walker(trace.run(), process, process.blocks.threads.front(), {}, log).advance();
  CHECK(log.entries.size() == 103);
}

TEST_CASE("the radix sort is stable, however far apart the keys are") {
  std::mt19937_64 random(1);
  const unsigned bits = GENERATE(1, 12, 13, 40, 64);
  std::vector<std::pair<int64_t, int>> items, spare;
  items.reserve(5000);
  for (int i = 0; i < 5000; ++i)
    items.emplace_back(static_cast<int64_t>(random()) >> (64 - bits), i);
  auto expected = items;
  std::sort(expected.begin(), expected.end());
  radix_sort(items, spare, [](const auto& item) { return item.first; });
  CHECK(bool(items == expected));
}

TEST_CASE("the sorter sorts more than it can hold") {
  std::mt19937 random(1);
  std::vector<uint64_t> numbers(GENERATE(0, 1, 20'000)), sorted;
  Sorter<uint64_t> sorter(4096);
  for (uint64_t& number : numbers) sorter.add(number = random() % 5000, random() % worker_count());
  sorter.finish();
  sorter.for_each([&](uint64_t number) { sorted.push_back(number); });
  std::sort(numbers.begin(), numbers.end());
  CHECK(bool(sorted == numbers));
}

}  // namespace
}  // namespace lifeline::test
