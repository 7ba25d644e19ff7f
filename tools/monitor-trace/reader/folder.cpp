#include "tools/monitor-trace/reader/folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "callbacks/trace/format/option_values.hpp"
#include "tools/monitor-trace/reader/file_header.hpp"
#include "tools/monitor-trace/reader/partial_runs.hpp"
#include "tools/monitor-trace/support/failure.hpp"
#include "tools/monitor-trace/support/words.hpp"

namespace lifeline::reader {
namespace {

namespace fs = std::filesystem;

// FOLDER/HOST/TRACE/run-KEY is as deep as copying together goes.
constexpr int max_depth = 3;

// Reading every file of every run would be slow on a cluster's file system.
constexpr size_t files_asked_for_time = 16;

constexpr std::string_view remedy = ". Give the folder that 'monitor-trace record' wrote";

std::string key_of(std::string name) {
  if (name.starts_with(format::run_prefix)) name.erase(0, format::run_prefix.size());
  return name;
}

void collect(const fs::path& folder, const std::string& name, int depth,
             std::map<std::string, RunFiles>& runs) {
  const bool is_run = name.starts_with(format::run_prefix);
  std::error_code error;
  fs::directory_iterator entries(folder, error);
  if (error && (depth == 0 || is_run)) {
    throw Failure(fmt::format("cannot read the trace folder '{}': {}{}", folder.string(),
                              error.message(),
                              error == std::errc::permission_denied ? "" : remedy));
  }
  bool has_folders = false;
  for (const fs::directory_entry& entry : entries) {
    const std::string entry_name = entry.path().filename();
    if (entry.is_directory(error)) {
      has_folders = true;
      if (depth < max_depth) collect(entry.path(), entry_name, depth + 1, runs);
    } else if ((is_run || depth == 0) && entry_name.ends_with(format::file_suffix) &&
               entry.is_regular_file(error)) {
      runs[key_of(name)].paths.push_back(entry.path());
    }
  }
  // An empty run must not pass for none, or an older one would be shown in its place.
  if (is_run && !has_folders) {
    struct stat status {};
    stat(folder.c_str(), &status);
    runs[key_of(name)].start_realtime_ns =
        status.st_mtim.tv_sec * 1'000'000'000ULL + status.st_mtim.tv_nsec;
  }
}

void read_start(RunFiles& run) {
  Damage reported_when_opened;
  uint64_t start = UINT64_MAX;
  for (size_t i = 0; i < std::min(run.paths.size(), files_asked_for_time); ++i) {
    const auto header =
        read_file_header(InputFile(run.paths[i]), run.paths[i], reported_when_opened);
    if (header) start = std::min(start, header->start_realtime_ns);
  }
  if (start != UINT64_MAX) run.start_realtime_ns = start;
}

template <class Match>
std::vector<size_t> runs_with_key(const std::vector<RunFiles>& runs, Match match) {
  std::vector<size_t> found;
  for (size_t i = 0; i < runs.size(); ++i) {
    const auto& others = runs[i].other_keys;
    if (match(runs[i].key) || std::any_of(others.begin(), others.end(), match)) found.push_back(i);
  }
  return found;
}

}  // namespace

std::vector<RunFiles> list_runs(const std::string& folder) {
  std::map<std::string, RunFiles> by_key;
  std::error_code error;
  collect(folder, fs::canonical(folder, error).filename(), 0, by_key);
  if (by_key.empty()) {
    throw Failure(fmt::format("{} is not a trace folder: it holds no {}KEY folder{}", folder,
                              format::run_prefix, remedy));
  }
  std::vector<RunFiles> runs;
  for (auto& [key, run] : by_key) {
    run.key = key;
    std::sort(run.paths.begin(), run.paths.end());
    read_start(run);
    runs.push_back(std::move(run));
  }
  std::stable_sort(runs.begin(), runs.end(), [](const RunFiles& a, const RunFiles& b) {
    return a.start_realtime_ns < b.start_realtime_ns;
  });
  join_partial_runs(runs);
  return runs;
}

size_t choose_run(const std::vector<RunFiles>& runs, std::string wanted) {
  wanted = key_of(lower_case(options::trimmed(wanted)));
  if (wanted.ends_with('/')) wanted.pop_back();
  if (wanted.empty() || wanted == "newest" || wanted == "latest" || wanted == "last")
    return runs.size() - 1;
  auto found =
      runs_with_key(runs, [&](const std::string& key) { return lower_case(key) == wanted; });
  const auto count = static_cast<int64_t>(runs.size());
  if (const auto number = whole_number(wanted);
      found.empty() && number && *number != 0 && *number >= -count && *number <= count) {
    return *number > 0 ? *number - 1 : count + *number;
  }
  if (found.empty()) {
    found = runs_with_key(
        runs, [&](const std::string& key) { return lower_case(key).starts_with(wanted); });
  }
  if (found.size() == 1) return found.front();
  throw Failure(fmt::format(
      "'{}' names {} of the folder's runs; 'monitor-trace report DIR --list' shows them", wanted,
      found.empty() ? "none" : "several"));
}

}  // namespace lifeline::reader
