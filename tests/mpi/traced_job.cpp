#include "tests/mpi/traced_job.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/text.hpp"

namespace lifeline::test {
namespace {

using Lines = std::vector<std::string>;

const std::map<std::string, Lines> fact_fields{
    {"mpi_send", {"peer", "tag", "bytes"}},
    {"mpi_receive", {"peer", "tag", "bytes"}},
    {"mpi_collective", {"root", "bytes_sent", "bytes_received"}},
    {"mpi_one_sided", {"target", "bytes_put", "bytes_got"}},
    {"mpi_file", {"bytes_read", "bytes_written", "none"}}};

std::string only_in(const Lines& these, const Lines& not_those) {
  Lines difference;
  std::ranges::set_difference(these, not_those, std::back_inserter(difference));
  return join(difference, "\n");
}

constexpr int64_t unrecorded = -1;

// The sizes of one direction's messages on a channel, by `order`.
using Ends = std::multimap<uint64_t, int64_t>;

}  // namespace

Arguments recorded(const Arguments& argv, const Arguments& options) {
  return Command{argv}
      .under({"--"})
      .under(options)
      .under({staged_bin("monitor-trace"), "record", "-o", "trace"})
      .argv;
}

TracedJob::TracedJob(Command command) {
  command.folder = folder.path();
  result = run_ok(command);
  report = report_of(folder / "trace");
}

std::vector<nlohmann::json> TracedJob::records() const {
  run_ok({.argv = {staged_bin("monitor-trace"), "export", "trace", "--format", "jsonl", "-o",
                   "records.jsonl"},
          .folder = folder.path()});
  std::vector<nlohmann::json> found;
  nlohmann::json rank;
  for (const std::string& line : lines_of(read_file(folder / "records.jsonl"))) {
    if (contains(line, R"("type":"process")")) {
      rank = nlohmann::json::parse(line).at("rank");
    } else if (contains(line, R"("type":"mpi_)") || contains(line, R"("type":"communicator")")) {
      found.push_back(nlohmann::json::parse(line));
      found.back()["rank"] = rank;
    }
  }
  std::remove((folder / "records.jsonl").c_str());
  return found;
}

Lines TracedJob::facts() const {
  Lines lines;
  for (const nlohmann::json& record : records()) {
    const std::string type = record.at("type");
    if (!fact_fields.contains(type)) continue;
    Lines words{record.at("rank").dump(), record.at("in"), type};
    for (const std::string& field : fact_fields.at(type)) {
      words.push_back(std::to_string(record.value(field, int64_t{0})));
    }
    lines.push_back(join(words, " "));
  }
  std::ranges::sort(lines);
  return lines;
}

void TracedJob::check_facts() const {
  Lines expected;
  for (const std::string& name : names_in(folder.path())) {
    if (!name.starts_with("expected.")) continue;
    for (const std::string& line : lines_of(read_file(folder / name))) {
      expected.push_back(join({split(name, '.').back(), line}, " "));
    }
  }
  std::ranges::sort(expected);
  REQUIRE(!expected.empty());
  const Lines found = facts();
  INFO("missing:\n" << only_in(expected, found) << "\nunexpected:\n" << only_in(found, expected));
  CHECK((found == expected));
}

void TracedJob::check_pairs() const {
  std::map<std::pair<int, uint64_t>, uint64_t> keys;
  std::map<std::array<uint64_t, 4>, std::array<Ends, 2>> channels;
  for (const nlohmann::json& record : records()) {
    const uint64_t rank = record.at("rank");
    if (record.at("type") == "communicator") keys[{rank, record.at("id")}] = record.at("key");
    if (!record.contains("order")) continue;
    const bool sent = record.at("type") == "mpi_send" || record.value("sends", 0) != 0;
    const uint64_t peer = record.at("peer");
    Ends& ends = channels[{keys.at({rank, record.at("communicator")}), sent ? rank : peer,
                           sent ? peer : rank, record.at("tag")}][sent];
    for (int i = record.value(sent ? "sends" : "receives", 1); i > 0; --i) {
      ends.emplace(record.at("order"), record.value("bytes", unrecorded));
    }
  }
  const auto fit = [](const auto& a, const auto& b) {
    return a.second == b.second || a.second == unrecorded || b.second == unrecorded;
  };
  REQUIRE(!channels.empty());
  CHECK(std::ranges::count_if(channels, [&](const auto& channel) {
          return !std::ranges::equal(channel.second[0], channel.second[1], fit);
        }) == 0);
}

void TracedJob::check_report_matches_all() const {
  const nlohmann::json& messages = report.at("messages");
  INFO(messages.dump());
  CHECK(messages.at("matched") > 0);
  CHECK(messages.at("unmatched") == 0);
  CHECK(messages.at("matched") == messages.at("sent"));
  CHECK(messages.at("bytes_sent") == messages.at("bytes_received"));
}

}  // namespace lifeline::test
