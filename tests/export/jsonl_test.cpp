#include "tests/export/support.hpp"
#include "tests/support/trace.hpp"

using namespace lifeline::test;

namespace {

std::vector<nlohmann::json> lines_of_type(const std::string& text, const std::string& type) {
  std::vector<nlohmann::json> lines;
  for (const std::string& line : lines_of(text)) {
    const auto json = nlohmann::json::parse(line);
    if (json.at("type") == type) lines.push_back(json);
  }
  return lines;
}

}  // namespace

TEST_CASE("JSON lines hold the calls that the report counts") {
  const Workspace workspace;
  const Arguments filters = prepare(workspace, GENERATE(from_range(trace_names)));
  const std::string text = read_file(workspace.export_to("out.jsonl", filters));
  for (const char* type : {"enter", "leave"}) {
    CallCounts counts;
    for (const auto& line : lines_of_type(text, type)) {
      const std::string name = line.at("name");
      ++counts[contains(name, "EVENT_TYPE") ? hostile_name_as_text : name];
    }
    CHECK(counts == workspace.reported_calls(filters));
  }
}

TEST_CASE("JSON lines name labels, keep odd names and mark unfinished calls") {
  const Workspace workspace;
  write_mixture(workspace.trace);
  const std::string text = run_ok(workspace.command({"--format", "jsonl"})).out;
  const auto value = lines_of_type(text, "value").at(0);
  CHECK(value["name"] == "residual");
  CHECK(value["value"] == -5);
  CHECK(value["time_ns"] == 4000);
  CHECK(value["in"] == "solve");
  CHECK(lines_of_type(text, "thread_create").at(0)["new_thread"] == 1);
  const auto leaves = lines_of_type(text, "leave");
  CHECK(leaves.at(0)["name"] == hostile_name.substr(0, hostile_name.size() - 3) + "\uFFFD:1");
  CHECK(leaves.at(3)["name"] == "never left");
  CHECK(leaves.at(3)["exit"] == "unfinished");
  CHECK(leaves.at(3)["duration_ns"] == 1000);
}
