// The analysis, on made-up traces whose answers are exact.
#include <random>

#include "tests/samples/sampled.hpp"
#include "tests/support/synthetic/writer.hpp"

namespace lifeline::test {
namespace {

using Paths = std::map<std::string, double>;
using Stack = std::vector<uint64_t>;  // outermost first

constexpr uint64_t ms = 1'000'000;

// Its binary is missing, so that address N is named "NAME+0xN".
struct MadeUpProcess : SyntheticProcess {
  explicit MadeUpProcess(const TempFolder& folder, const std::string& binary = "/gone/a")
      : SyntheticProcess({.folder = folder / "trace"}) {
    definitions().add(0, format::Sampling{ms, 1});
    definitions().add(0, format::ModuleLoad{.begin = 1, .end = 100, .path = binary});
  }
};

void add_sample(SyntheticStream& thread, uint64_t time, const Stack& stack, size_t shared = 0) {
  Stack distances;
  for (size_t i = stack.size() - 1; i > shared; --i) {
    distances.push_back(format::zigzag(static_cast<int64_t>(stack[i - 1] - stack[i])));
  }
  thread.add(time, format::Sample{ms, stack.back(), shared, {distances.data(), distances.size()}});
}

TEST_CASE("any series of stacks comes back, and both trees add up") {
  const TempFolder folder;
  Paths expected;
  std::map<std::string, double> self_ns, total_ns_of;
  {
    MadeUpProcess process(folder);
    SyntheticStream& thread = process.thread(0);
    std::mt19937 random(7);
    Stack callers;
    for (uint64_t time = ms; time <= 500 * ms; time += ms) {
      const size_t shared = random() % (callers.size() + 1);
      callers.resize(shared);
      while (random() % 3 != 0) callers.push_back(1 + random() % 5);
      Stack stack = callers;
      stack.push_back(1 + random() % 5);
      add_sample(thread, time, stack, shared);
      std::string path;
      for (const uint64_t address : stack) {
        const std::string name = "a+0x" + std::to_string(address);
        if (!contains(path, name)) total_ns_of[name] += ms;
        path += (path.empty() ? "" : ";") + name;
      }
      expected[path] += 1000;
      self_ns[path.substr(path.size() - 5)] += ms;
    }
  }
  CHECK(folded(folder / "trace") == expected);
  const nlohmann::json report = report_of(folder / "trace");
  for (const auto& [name, ns] : total_ns_of) CHECK(total_ns(report, name) == ns);

  const auto& nodes = report["call_paths"]["bottom_up"];
  std::map<std::string, double> leaves;
  for (const auto& node : nodes) {
    std::string ending = node["function"];
    if (node["parent"].is_null()) leaves[ending] = node["total_ns"];
    for (const auto* up = &node; !up->at("parent").is_null();) {
      up = &nodes[up->at("parent").get<size_t>()];
      ending += ";" + up->at("function").get<std::string>();
    }
    double ns = 0;
    for (const auto& [path, microseconds] : expected) {
      if (path.ends_with(ending)) ns += 1000 * microseconds;
    }
    CHECK(node["total_ns"] == ns);
  }
  CHECK(leaves == self_ns);
}

TEST_CASE("weights are scaled to the CPU time of each start routine") {
  const TempFolder folder;
  {
    MadeUpProcess process(folder);
    process.thread(0);
    for (uint32_t number = 1; number <= 20; ++number) {
      SyntheticStream& thread = process.thread(number, 0, number <= 10 ? 1 : 2);
      if (number == 1) add_sample(thread, ms, {1, 3});
      thread.add(2 * ms, format::SampledTime{300, number == 1 ? 1000U : 0U});
    }
  }
  CHECK(folded(folder / "trace") ==
        Paths{{"[thread];a+0x1;a+0x3", 3000}, {"[thread];a+0x2;[not sampled]", 3000}});
}

TEST_CASE("a time filter keeps whole stacks and the whole run's scale") {
  const TempFolder folder;
  {
    MadeUpProcess process(folder);
    SyntheticStream& thread = process.thread(0);
    add_sample(thread, 10 * ms, {1, 2, 3});
    add_sample(thread, 20 * ms, {1, 2, 4}, 2);
    add_sample(thread, 30 * ms, {1, 5}, 1);
    thread.add(40 * ms, format::SampledTime{6000, 3000});
  }
  CHECK(folded(folder / "trace", {"--from", "15ms", "--to", "25ms"}) ==
        Paths{{"a+0x1;a+0x2;a+0x4", 2000}});
}

TEST_CASE("callers that were in a lost record are unknown, never wrong") {
  const TempFolder folder;
  {
    MadeUpProcess process(folder);
    SyntheticStream& thread = process.thread(0);
    add_sample(thread, ms, {1, 2, 3, 4}, 2);
    add_sample(thread, 2 * ms, {1, 2, 3, 5}, 3);
    add_sample(thread, 3 * ms, {1, 6});
  }
  CHECK(folded(folder / "trace") == Paths{{"[unknown callers];a+0x3;a+0x4", 1000},
                                          {"[unknown callers];a+0x3;a+0x5", 1000},
                                          {"a+0x1;a+0x6", 1000}});
}

TEST_CASE("a name cannot break a folded line") {
  const TempFolder folder;
  {
    MadeUpProcess process(folder, "/gone/a;b\nc");
    add_sample(process.thread(0), ms, {1, 2});
  }
  CHECK(folded(folder / "trace") == Paths{{"a:b\\nc+0x1;a:b\\nc+0x2", 1000}});

  Command command{
      {staged_bin("monitor-trace"), "export", folder / "trace", "-o", folder / "x.folded"}};
  CHECK(run(command).ok());
  CHECK(run(command).ok());
  write_file(folder / "x.folded", "my notes; part 1\nkeep them\n");
  CHECK(run(command).exit_code == 125);
}

TEST_CASE("a run without samples has no call paths, and folding it says why") {
  const TempFolder folder;
  SyntheticProcess({.folder = folder / "trace"}).thread(0);
  CHECK(!report_of(folder / "trace").contains("call_paths"));
  const Result result =
      run({{staged_bin("monitor-trace"), "export", folder / "trace", "--format", "folded"}});
  CHECK(result.exit_code == 125);
  CHECK(contains(result.err, "--sample"));
}

}  // namespace
}  // namespace lifeline::test
