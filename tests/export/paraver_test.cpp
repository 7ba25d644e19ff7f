#include <algorithm>
#include <regex>
#include <utility>

#include <random>
#include "tests/export/support.hpp"
#include "tests/support/synthetic/workloads.hpp"

using namespace lifeline::test;

namespace {

using Record = std::vector<int64_t>;

// Reads the three files, and checks them against the format as it goes.
struct Paraver {
  explicit Paraver(const std::string& prv) {
    const std::string base = prv.substr(0, prv.size() - 4);
    read_legend(read_file(base + ".pcf"));
    const auto lines = lines_of(read_file(prv));
    const size_t header_lines = read_header(lines);
    for (size_t i = header_lines; i < lines.size(); ++i) {
      if (lines[i][0] != '#') add_line(numbers_of(lines[i]));
    }
    for (const auto& [type, depth] : open) REQUIRE(depth == 0);
    const auto names = lines_of(read_file(base + ".row"));
    const auto level = std::find(names.begin(), names.end(),
                                 "LEVEL THREAD SIZE " + std::to_string(state_ends.size()));
    REQUIRE(level != names.end());
    rows.assign(level + 1, names.end());
    REQUIRE(rows.size() == state_ends.size());
  }

  static Record numbers_of(const std::string& line) {
    Record record;
    for (const std::string& field : split(line, ':')) record.push_back(std::stoll(field));
    return record;
  }

  void read_legend(const std::string& text) {
    std::string section;
    int64_t type = 0;
    for (const std::string& line : lines_of(text)) {
      if (line.find(' ') == std::string::npos) {
        section = line;
      } else if (section == "EVENT_TYPE") {
        type = std::stoll(line.substr(1));
        REQUIRE(labels.emplace(type, std::map<int64_t, std::string>()).second);
      } else if (section == "VALUES") {
        labels[type][std::stoll(line)] = line.substr(line.find(' ') + 4);
      }
    }
  }

  size_t read_header(const std::vector<std::string>& lines) {
    static const std::regex form(
        R"(#Paraver \(\d\d/\d\d/\d{4} at \d\d:\d\d\):(\d+)_ns:(\d+)\(([\d,]+)\):1:(\d+)\(([\d:,]+)\),(\d+))");
    std::smatch header;
    REQUIRE(std::regex_match(lines.at(0), header, form));
    end = std::stoll(header[1]);
    REQUIRE(split(header.str(3), ',').size() == std::stoul(header[2]));
    for (const std::string& task : split(header.str(5), ',')) {
      threads.push_back(numbers_of(task).at(0));
      REQUIRE(numbers_of(task).at(1) <= std::stoll(header[2]));
    }
    REQUIRE(threads.size() == std::stoul(header[4]));
    for (size_t i = 1; i <= std::stoul(header[6]); ++i) {
      const Record& members = communicators.emplace_back(numbers_of(lines.at(i).substr(2)));
      REQUIRE(members.at(2) + 3 == static_cast<int64_t>(members.size()));
    }
    return 1 + communicators.size();
  }

  bool is_object(const Record& r, size_t at) const {
    return r.at(at + 1) == 1 && r.at(at + 3) >= 1 && r.at(at + 3) <= threads.at(r.at(at + 2) - 1);
  }

  // A line may have several events.
  void add_line(Record line) {
    for (; line.at(0) == 2 && line.size() > 8; line.erase(line.begin() + 6, line.begin() + 8)) {
      add({line.begin(), line.begin() + 8});
    }
    add(line);
  }

  void add(const Record& r) {
    const bool in_order = records.empty() || std::pair(records.back()[5], -records.back()[0]) <=
                                                 std::pair(r.at(5), -r[0]);
    bool is_right = in_order && is_object(r, 1) && r[5] <= end && r.size() == (r[0] == 3 ? 15 : 8);
    if (r[0] == 1) {
      // A row's states leave no gap.
      int64_t& until = state_ends.try_emplace({r[3], r[4]}, r[5]).first->second;
      is_right = is_right && std::exchange(until, r[6]) == r[5] && r[5] < r[6] && r[6] <= end;
    } else if (r[0] == 2) {
      is_right = is_right && labels.count(r[6]) == 1;
      if (is_call(r[6])) {
        open[{r[3], r[4], r[6]}] += r[7] == 0 ? -1 : 1;
        if (r[7] != 0) ++calls[labels[r[6]].at(r[7])];
      }
    } else {
      is_right = is_right && is_object(r, 7) && r[5] <= r[6] && r[6] <= r[12] && r[11] <= r[12];
    }
    if (!is_right) FAIL("record " << records.size() << " at " << r[5] << " is wrong");
    records.push_back(r);
  }

  static bool is_call(int64_t type) {
    return type == 1 || (type >= 50000001 && type <= 50000005) || type == 60000019 ||
           type == 61000000;
  }

  bool has(const Record& record) const {
    return std::count(records.begin(), records.end(), record) == 1;
  }

  int64_t end = 0;
  std::vector<int64_t> threads;  // by task
  std::vector<Record> communicators, records;
  std::map<int64_t, std::map<int64_t, std::string>> labels;
  std::map<Record, int64_t> state_ends, open;
  std::vector<std::string> rows;
  CallCounts calls;
};

}  // namespace

TEST_CASE("Paraver's files are well formed, and hold the calls that the report counts") {
  const Workspace workspace;
  const Arguments filters = prepare(workspace, GENERATE(from_range(trace_names)));
  Paraver paraver(workspace.export_to("out.prv", filters));
  paraver.calls.erase("pthread_create");
  CHECK(paraver.calls == workspace.reported_calls(filters));
}

TEST_CASE("Paraver's records stay in order through bursts, silences and losses") {
  namespace format = lifeline::format;
  const Workspace workspace;
  {
    std::mt19937 random(1);
    SyntheticProcess process({.folder = workspace.trace});
    const format::RegionId regions[] = {process.region("work"),
                                        process.region("sem_wait", format::RegionKind::other_wait)};
    for (uint32_t number = 0; number < 40; ++number) {
      SyntheticStream& thread = process.thread(number, random() % 1000);
      for (uint64_t burst = 1; burst <= 3; ++burst) {
        thread.enter(thread.now() + 1, regions[0]);
        thread.add(burst * 1'000'000'000 + random() % 10'000, format::Gap{1});
        for (int calls = number % 20 == burst ? 2000 : 20; calls > 0; --calls)
          thread.call(thread.now() + random() % 3, thread.now() + 2 + random() % 50,
                      regions[random() % 2]);
      }
    }
  }
  CHECK(Paraver(workspace.export_to("out.prv")).calls == workspace.reported_calls());
}

TEST_CASE("MPI has Extrae's states and event types") {
  const Workspace workspace;
  write_ring(workspace.trace, 3, 2);
  const Paraver paraver(workspace.export_to("out.prv"));
  CHECK(paraver.communicators == std::vector<Record>{{1, 1, 3, 1, 2, 3}});
  CHECK(paraver.has({1, 0, 1, 1, 1, 0, 1'000'000, 15}));
  CHECK(paraver.has({2, 0, 1, 1, 1, 0, 50000003, 31}));
  CHECK(paraver.has({1, 0, 1, 1, 1, 1'000'000, 1'100'000, 1}));
  CHECK(paraver.has({1, 0, 1, 1, 1, 1'100'000, 1'101'000, 4}));
  CHECK(paraver.has({2, 0, 1, 1, 1, 1'100'000, 50000001, 1}));
  CHECK(paraver.has({1, 0, 1, 1, 1, 1'101'000, 1'152'000, 3}));
  CHECK(paraver.has({2, 0, 1, 1, 1, 1'101'000, 50000001, 2}));
  CHECK(paraver.has({1, 0, 1, 1, 1, 1'152'000, 1'155'000, 13}));
  CHECK(paraver.has({2, 0, 1, 1, 1, 1'152'000, 50000002, 10}));
  CHECK(paraver.has({2, 0, 1, 1, 1, 1'152'000, 50100001, 8}));
  CHECK(paraver.has(
      {3, 0, 1, 3, 1, 1'150'000, 1'151'000, 0, 1, 1, 1, 1'101'000, 1'152'000, 1000, 7}));
  CHECK(std::count_if(paraver.records.begin(), paraver.records.end(),
                      [](const Record& r) { return r[0] == 3; }) == 6);
}

TEST_CASE("threads, locks, counters and pauses have Extrae's states and event types") {
  const Workspace workspace;
  write_mixture(workspace.trace);
  const Paraver paraver(workspace.export_to("out.prv"));
  CHECK(paraver.threads == Record{2, 2});
  CHECK(paraver.has({1, 0, 1, 1, 2, 0, 1200, 2}));
  CHECK(paraver.has({1, 0, 1, 1, 2, 4000, 6000, 5}));
  CHECK(paraver.has({2, 0, 1, 1, 2, 4000, 61000000, 8}));
  CHECK(paraver.has({2, 0, 1, 1, 1, 9000, 42000050, 600}));
  CHECK(paraver.has({1, 0, 1, 1, 1, 9500, 9800, 14}));
  CHECK(paraver.has({2, 0, 1, 1, 2, 2500, 30000000, 3}));
}

TEST_CASE("OpenMP has Extrae's states and event types") {
  using lifeline::format::RegionKind;
  const Workspace workspace;
  {
    SyntheticProcess process({.folder = workspace.trace});
    SyntheticStream& main = process.thread(0);
    main.enter(100, process.region("omp parallel", RegionKind::openmp_parallel));
    main.call(200, 500, process.region("omp share", RegionKind::openmp_work));
    main.call(500, 700, process.region("omp end barrier", RegionKind::openmp_wait));
    main.leave(800, process.region("omp parallel", RegionKind::openmp_parallel));
    SyntheticStream& worker = process.thread(1);
    worker.call(100, 200, process.region("omp idle", RegionKind::openmp_idle));
    worker.call(200, 700, process.region("omp share", RegionKind::openmp_work));
  }
  const Paraver paraver(workspace.export_to("out.prv"));
  CHECK(paraver.has({2, 0, 1, 1, 1, 100, 60000001, 3}));
  CHECK(paraver.has({1, 0, 1, 1, 1, 100, 200, 7}));
  CHECK(paraver.has({1, 0, 1, 1, 1, 200, 500, 1}));
  CHECK(paraver.has({2, 0, 1, 1, 1, 500, 60000018, 0}));
  CHECK(paraver.has({2, 0, 1, 1, 1, 500, 60000005, 1}));
  CHECK(paraver.has({1, 0, 1, 1, 1, 500, 700, 5}));
  CHECK(paraver.has({1, 0, 1, 1, 2, 100, 200, 0}));
  CHECK(contains(paraver.rows.at(1), "OpenMP worker"));
}

TEST_CASE("a thread that sleeps in an untraced call is idle in Paraver") {
  const Workspace workspace;
  write_sleeper(workspace.trace, 0);
  const Paraver paraver(workspace.export_to("out.prv"));
  CHECK(paraver.has({1, 0, 1, 1, 1, 0, 1'000'000, 1}));
  CHECK(paraver.has({1, 0, 1, 1, 2, 0, 1'000'000, 0}));
}

TEST_CASE("threads that never overlap share a row once there are many") {
  const auto [threads, how, rows] = GENERATE(table<uint32_t, std::string, size_t>(
      {{63, "auto", 64}, {64, "auto", 2}, {64, "threads", 65}, {3, " Shared", 2}}));
  const Workspace workspace;
  write_short_threads(workspace.trace, threads);
  Paraver paraver(workspace.export_to("out.prv", {"--rows", how}));
  CHECK(paraver.rows.size() == rows);
  CHECK(paraver.calls["task"] == threads);
}
